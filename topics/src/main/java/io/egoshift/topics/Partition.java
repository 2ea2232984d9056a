package io.egoshift.topics;

import io.egoshift.avro.CountsRecord;
import io.egoshift.formats.Tally;

/**
 * How far one partition of the edges topic has been read.
 *
 * @param offset the next one to read
 * @param end the offset at which reading stops, or {@link #ENDLESS}
 * @param watermark windows that end at or before this time take no more of its edges
 */
public record Partition(int number, long offset, long end, long watermark, CountsRecord counts) {
    public static final long ENDLESS = Long.MAX_VALUE;

    /** A partition of which nothing has been read. */
    public Partition(int number, long offset, long end) {
        this(number, offset, end, Long.MIN_VALUE, new Tally().toRecord(number));
    }

    public Partition endless() {
        return new Partition(number, offset, ENDLESS, watermark, counts);
    }

    public Partition notBefore(long floor) {
        return new Partition(number, offset, end, Math.max(watermark, floor), counts);
    }
}
