package io.egoshift.topics;

import io.egoshift.avro.RejectRecord;
import io.egoshift.core.graph.Edge;
import io.egoshift.core.window.Pane;
import io.egoshift.core.window.PaneFinder;
import io.egoshift.core.window.Windows;
import io.egoshift.formats.EdgeRules;
import io.egoshift.formats.Rejection;
import io.egoshift.formats.Tally;
import io.egoshift.formats.wire.EdgeDecoder;
import io.egoshift.settings.EgoSettings;
import io.egoshift.settings.EventTimeSettings;
import io.egoshift.settings.KafkaSettings;
import io.egoshift.settings.Settings;
import java.time.Instant;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.slf4j.LoggerFactory;

/** Sorts one partition's records into used, filtered, late and rejected. Only the log decides which. */
final class PartitionGate {
    private final int number;
    private final long end;
    private final long until;
    private final long lateness;
    private final long futureMargin;
    private final PaneFinder panes;
    private final Windows windows;
    private final Tally tally = new Tally();
    private final RejectAlarm alarm;
    private long offset;
    private long watermark;

    PartitionGate(Partition start, Settings settings, long until) {
        this.until = until;
        number = start.number();
        offset = start.offset();
        end = start.end();
        watermark = start.watermark();
        tally.add(start.counts());
        alarm = new RejectAlarm(
                settings.get(KafkaSettings.EDGES_TOPIC),
                tally.read(),
                LoggerFactory.getLogger(PartitionGate.class)::warn);
        lateness = settings.get(EventTimeSettings.LATENESS).toMillis();
        futureMargin = settings.get(EventTimeSettings.FUTURE_MARGIN).toMillis();
        windows = EgoSettings.windows(settings);
        panes = new PaneFinder(windows);
    }

    void accept(ConsumerRecord<byte[], byte[]> record, EdgeDecoder decoder, EdgeReader.Listener out) {
        if (record.offset() >= end) {
            return;
        }
        try {
            Edge edge = decoder.decode(record.value(), record.timestamp());
            // A record of the oldest message format has no stamp.
            EdgeRules.check(edge, record.timestamp() < 0 ? EdgeRules.LATEST : record.timestamp() + futureMargin);
            Pane pane = edge.isSelfLoop() ? null : admit(edge.time());
            if (pane == null || (until < Long.MAX_VALUE && windows.end(pane.first()) > until)) {
                tally.filtered++;
            } else {
                out.edge(edge, pane);
                tally.used++;
            }
        } catch (Rejection rejection) {
            if (rejection.reason() == Rejection.Reason.LATE) {
                tally.late++;
            } else {
                tally.rejected++;
            }
            RejectRecord reject = rejection.atOffset(number, record.offset(), record.value());
            // A bounded reading states its counts when it ends.
            if (end == Partition.ENDLESS) {
                alarm.note(reject, tally.read(), System.nanoTime());
            }
            out.reject(reject);
        }
    }

    private Pane admit(long time) throws Rejection {
        Pane pane = panes.of(time);
        if (time < watermark && windows.end(pane.first()) <= watermark) {
            throw new Rejection(
                    Rejection.Reason.LATE,
                    "the edge at %s came after its window had closed".formatted(Instant.ofEpochMilli(time)));
        }
        raiseWatermark(time - lateness - 1);
        return pane;
    }

    void raiseWatermark(long time) {
        watermark = Math.max(watermark, time);
    }

    void moveTo(long next) {
        offset = next;
    }

    long offset() {
        return offset;
    }

    long watermark() {
        return watermark;
    }

    boolean isFinished() {
        return offset >= end;
    }

    Partition progress() {
        return new Partition(offset, end, tally.toRecord(number, watermark));
    }
}
