package io.egoshift.formats;

import io.egoshift.avro.RejectRecord;
import java.nio.ByteBuffer;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Says why one record cannot be used. It is counted and set aside, and reading goes on. */
public final class Rejection extends Exception {
    private static final long serialVersionUID = 1L;
    private static final int KEPT_BYTES = 1024;

    /** The stable codes, which are written in lower case with dashes. */
    public enum Reason {
        UNDECODABLE,
        TOMBSTONE,
        MISSING_ENDPOINT,
        BAD_TIME,
        ID_TOO_LONG,
        FUTURE_TIME,
        LATE
    }

    private final Reason reason;

    public Rejection(Reason reason, String message) {
        super(message, null, false, false);
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }

    public RejectRecord atOffset(int partition, long offset, byte @Nullable [] original) {
        ByteBuffer prefix = original == null
                ? ByteBuffer.allocate(0)
                : ByteBuffer.wrap(original, 0, Math.min(original.length, KEPT_BYTES));
        String code = reason.name().toLowerCase(Locale.ROOT).replace('_', '-');
        return new RejectRecord(partition, offset, null, code, getMessage(), prefix);
    }
}
