package io.egoshift.formats;

import io.egoshift.avro.CountsRecord;
import java.util.Locale;

/** What became of the records that were read. Each is counted once, so the four add up to {@link #read}. */
public final class Tally {
    public long used;
    public long filtered;
    public long late;
    public long rejected;

    public long read() {
        return used + filtered + late + rejected;
    }

    public void add(CountsRecord counts) {
        used += counts.getUsed();
        filtered += counts.getFiltered();
        late += counts.getLate();
        rejected += counts.getRejected();
    }

    public CountsRecord toRecord(int partition, long watermark) {
        return new CountsRecord(partition, used, filtered, late, rejected, watermark);
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "read %,d: used %,d, filtered %,d, late %,d, rejected %,d",
                read(),
                used,
                filtered,
                late,
                rejected);
    }
}
