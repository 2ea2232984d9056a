package io.egoshift.topics;

import io.egoshift.avro.RejectRecord;
import java.time.Duration;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Warns, at most once a minute, while most of a partition's recent records are rejected or late. */
final class RejectAlarm {
    private static final int FEWEST_REJECTS = 10;
    /** Rejects are counted afresh after so many records, so that a good past hides no bad present. */
    private static final int SPAN_RECORDS = 1000;

    private static final long QUIET_NANOS = Duration.ofMinutes(1).toNanos();

    private final String topic;
    private final Consumer<String> log;
    private long readBefore;
    private long rejects;
    private @Nullable Long warnedAt;

    RejectAlarm(String topic, long read, Consumer<String> log) {
        this.topic = topic;
        this.readBefore = read;
        this.log = log;
    }

    /** Takes a reject, with the number of records that have been read up to and including it. */
    void note(RejectRecord reject, long read, long nanos) {
        if (read - readBefore > SPAN_RECORDS || 2 * rejects < read - readBefore - 1 - FEWEST_REJECTS) {
            readBefore = read - 1;
            rejects = 0;
        }
        rejects++;
        long records = read - readBefore;
        if ((rejects >= FEWEST_REJECTS || (rejects == read && read >= 3))
                && 2 * rejects > records
                && (warnedAt == null || nanos - warnedAt >= QUIET_NANOS)) {
            warnedAt = nanos;
            log.accept(String.format(
                    Locale.ROOT,
                    "Most input is being rejected: %d of the last %d records of %s, partition %d. The latest is offset %d (%s): %s",
                    rejects,
                    records,
                    topic,
                    reject.getPartition(),
                    reject.getOffset(),
                    reject.getReason(),
                    reject.getMessage()));
        }
    }
}
