package io.egoshift.backtest.replay;

import io.egoshift.avro.RejectRecord;

/** Hears how a replay is going. */
public interface Monitor {
    Monitor NONE = new Monitor() {};
    /** So many of a pass's records are done, up to an event time. A further pass counts from 0 again. */
    default void progress(long done, long total, long eventTime) {}

    default void reject(RejectRecord reject) {}
}
