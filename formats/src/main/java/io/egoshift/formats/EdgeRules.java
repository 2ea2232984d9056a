package io.egoshift.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egoshift.core.graph.Edge;
import java.time.Instant;

/** What every edge must meet, from a file or a topic alike. */
public final class EdgeRules {
    public static final int LONGEST_ID_BYTES = 1024;

    private static final long EARLIEST = Instant.parse("0001-01-01T00:00:00Z").toEpochMilli();

    private EdgeRules() {}

    /** Refuses an edge with a bad id, or with a time that is not between the year 1 and {@code latest}. */
    public static void check(Edge edge, long latest) throws Rejection {
        checkId(edge.source());
        checkId(edge.target());
        if (edge.time() < EARLIEST) {
            throw new Rejection(Rejection.Reason.BAD_TIME, "the time is before the year 1");
        }
        if (edge.time() > latest) {
            throw new Rejection(
                    Rejection.Reason.FUTURE_TIME,
                    "the time " + Instant.ofEpochMilli(edge.time()) + " is in the future");
        }
    }

    private static void checkId(String id) throws Rejection {
        if (id.isEmpty()) {
            throw new Rejection(Rejection.Reason.MISSING_ENDPOINT, "an endpoint is empty");
        }
        if (id.length() > LONGEST_ID_BYTES / 3 && id.getBytes(UTF_8).length > LONGEST_ID_BYTES) {
            throw new Rejection(Rejection.Reason.ID_TOO_LONG, "an id is longer than " + LONGEST_ID_BYTES + " bytes");
        }
    }
}
