package io.egoshift.backtest;

import io.egoshift.avro.AlertRecord;
import io.egoshift.avro.SegmentRecord;
import io.egoshift.formats.Tally;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.avro.specific.SpecificRecordBase;

/** What a replay found, from either engine: each alert once, and the latest version of each segment. */
public final class Results {
    private final Tally tally;
    private final Map<String, AlertRecord> alerts = new HashMap<>();
    private final Map<String, SegmentRecord> segments = new HashMap<>();

    public Results(Tally tally) {
        this.tally = tally;
    }

    /** Takes an alert or a segment, and says whether it was news. */
    public boolean add(SpecificRecordBase record) {
        if (record instanceof AlertRecord alert) {
            return alerts.putIfAbsent(alert.getId(), alert) == null;
        }
        SegmentRecord segment = (SegmentRecord) record;
        SegmentRecord known = segments.get(segment.getId());
        if (known != null && known.getVersion() >= segment.getVersion()) {
            return false;
        }
        segments.put(segment.getId(), segment);
        return true;
    }

    public Tally tally() {
        return tally;
    }

    /** In order of detection. */
    public List<AlertRecord> alerts() {
        return alerts.values().stream()
                .sorted(Comparator.comparing(AlertRecord::getDetectedAt)
                        .thenComparing(AlertRecord::getEgo)
                        .thenComparing(AlertRecord::getAt))
                .toList();
    }

    /** By ego, then by time. */
    public List<SegmentRecord> segments() {
        return segments.values().stream()
                .sorted(Comparator.comparing(SegmentRecord::getEgo).thenComparing(SegmentRecord::getStart))
                .toList();
    }

    public long egos() {
        return segments.values().stream().map(SegmentRecord::getEgo).distinct().count();
    }

    public long snapshots() {
        return segments.values().stream().mapToLong(SegmentRecord::getSnapshots).sum();
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT, "%s%n%,d egos, %,d snapshots, %,d alerts", tally, egos(), snapshots(), alerts.size());
    }
}
