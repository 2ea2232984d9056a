package io.egoshift.formats.result;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egoshift.avro.AlertRecord;
import io.egoshift.avro.AlterRecord;
import io.egoshift.avro.SegmentRecord;
import io.egoshift.core.graph.Node;
import io.egoshift.core.graph.Pair;
import io.egoshift.core.track.Alert;
import io.egoshift.core.track.Explanation;
import io.egoshift.core.track.Segment;
import java.time.Instant;
import java.util.List;
import java.util.UUID;

/** Turns what the tracker finds into the records that every engine publishes. */
public final class Records {
    private static final int PAIR_BYTES = 3;
    private static final int ALTER_BYTES = 32;
    private static final int MOST_LISTED_ALTERS = 40;

    private Records() {}

    public static SegmentRecord of(Segment segment) {
        Segment.Summarized summary = segment.summarize();
        Budget budget = new Budget(Budget.RECORD_BYTES);
        List<Pair> edges = budget.fit(
                summary.edges(), edge -> PAIR_BYTES + Budget.sizeOf(edge.first()) + Budget.sizeOf(edge.second()));
        SegmentRecord record = new SegmentRecord();
        record.setId(id("segment", segment.ego(), segment.start()));
        record.setVersion(segment.version());
        record.setEgo(segment.ego().id());
        record.setStart(Instant.ofEpochMilli(segment.start()));
        record.setEnd(Instant.ofEpochMilli(segment.end()));
        record.setClosed(segment.isClosed());
        record.setExpired(segment.status() == Segment.Status.EXPIRED);
        record.setSnapshots(segment.snapshots());
        record.setSummarized(segment.summarized().size());
        record.setError(summary.error());
        record.setSummary(
                edges.stream().map(edge -> List.of(edge.first(), edge.second())).toList());
        record.setSummaryEdges(summary.edges().size());
        record.setCapped(segment.isCapped());
        record.setTruncated(budget.exceeded());
        return record;
    }

    public static AlertRecord of(Alert alert) {
        Explanation why = alert.explain();
        Budget budget = new Budget(Budget.RECORD_BYTES);
        AlertRecord record = new AlertRecord();
        record.setId(id("alert", alert.ego(), alert.at()));
        record.setEgo(alert.ego().id());
        record.setAt(Instant.ofEpochMilli(alert.at()));
        record.setDetectedAt(Instant.ofEpochMilli(alert.detectedAt()));
        record.setScore(alert.score());
        record.setSettings(alert.rules().fingerprint());
        record.setJoined(alters(why.joined(), budget));
        record.setLeft(alters(why.left(), budget));
        record.setStayed(alters(why.stayed(), budget));
        record.setJoinedCount(why.joined().size());
        record.setLeftCount(why.left().size());
        record.setStayedCount(why.stayed().size());
        record.setSnapshotsBefore(why.snapshotsBefore());
        record.setSnapshotsAfter(why.snapshotsAfter());
        record.setCapped(why.capped());
        record.setTruncated(record.getJoined().size() < why.joined().size()
                || record.getLeft().size() < why.left().size()
                || record.getStayed().size() < why.stayed().size());
        return record;
    }

    private static List<AlterRecord> alters(List<Explanation.Alter> alters, Budget budget) {
        return budget.fit(alters, alter -> ALTER_BYTES + Budget.sizeOf(alter.id())).stream()
                .limit(MOST_LISTED_ALTERS)
                .map(alter -> new AlterRecord(alter.id(), alter.before(), alter.after()))
                .toList();
    }

    private static String id(String kind, Node ego, long time) {
        return UUID.nameUUIDFromBytes((kind + " " + time + " " + ego.id()).getBytes(UTF_8))
                .toString();
    }
}
