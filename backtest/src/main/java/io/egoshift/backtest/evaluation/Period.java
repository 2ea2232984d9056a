package io.egoshift.backtest.evaluation;

import io.egoshift.avro.SegmentRecord;
import java.time.Duration;
import java.util.List;

/** The time that a backtest reports on, {@code [start, end)} in Unix milliseconds. */
public record Period(long start, long end) {
    /** From the first window with an edge, or a later time, to the last. There is at least one segment. */
    public static Period of(List<SegmentRecord> segments, long from) {
        long first = segments.stream()
                .mapToLong(segment -> segment.getStart().toEpochMilli())
                .min()
                .orElseThrow();
        long last = segments.stream()
                .mapToLong(segment -> segment.getEnd().toEpochMilli())
                .max()
                .orElseThrow();
        return new Period(Math.max(first, from), last);
    }

    public long millis() {
        return Math.max(1, end - start);
    }

    double days() {
        return (double) millis() / Duration.ofDays(1).toMillis();
    }
}
