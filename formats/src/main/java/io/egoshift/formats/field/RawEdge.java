package io.egoshift.formats.field;

import io.egoshift.core.graph.Edge;
import io.egoshift.formats.Rejection;
import org.jspecify.annotations.Nullable;

/** The three fields of one record, as its format gave them. One instance is refilled for each record. */
public final class RawEdge {
    public static final int SOURCE = 0;
    public static final int TARGET = 1;
    public static final int TIME = 2;

    private String source = "";
    private String target = "";
    private String time = "";
    private long millis;
    private boolean hasMillis;
    private @Nullable Rejection fault;

    public void clear() {
        source = "";
        target = "";
        time = "";
        hasMillis = false;
        fault = null;
    }

    /** Spaces around a field are no part of it. */
    public void set(int field, String value) {
        String text = value.strip();
        switch (field) {
            case SOURCE -> source = text;
            case TARGET -> target = text;
            default -> time = text;
        }
    }

    /** Sets a time whose unit is known, so that no time format applies. */
    public void setMillis(long value) {
        millis = value;
        hasMillis = true;
    }

    /** Notes a bad field, where the reader must still go on to the record's end. */
    void spoil(Rejection cause) {
        fault = cause;
    }

    public Edge toEdge(TimeReader times) throws Rejection {
        if (fault != null) {
            throw fault;
        }
        if (source.isEmpty() || target.isEmpty()) {
            throw new Rejection(
                    Rejection.Reason.MISSING_ENDPOINT,
                    source.isEmpty() ? "the source is missing or empty" : "the target is missing or empty");
        }
        if (!hasMillis && time.isEmpty()) {
            throw new Rejection(Rejection.Reason.BAD_TIME, "the time is missing or empty");
        }
        return new Edge(source, target, hasMillis ? millis : times.millis(time));
    }
}
