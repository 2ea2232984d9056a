package io.egoshift.backtest.report;

import io.egoshift.avro.AlertRecord;
import io.egoshift.avro.AlterRecord;
import io.egoshift.avro.CircleRecord;
import io.egoshift.avro.SegmentRecord;
import io.egoshift.backtest.trail.Trail;
import io.egoshift.core.graph.Node;
import io.egoshift.formats.result.AlertText;
import io.egoshift.formats.result.JsonLines;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the page shows of one ego. Its heat map's rows are numbered as they are first needed. */
final class EgoDetail {
    private static final int MOST_BOUNDARIES = 12;
    private static final int MOST_NAMED = 16;
    private static final int MOST_REGULARS = 60;

    private final Trail trail;
    private final List<SegmentRecord> segments;
    private final Timeline timeline;
    private final Map<String, BitSet> presence = new HashMap<>();
    private final Comparator<String> commonestFirst;
    private final Map<String, Integer> rows = new LinkedHashMap<>();

    /** The segments are the ego's own, in time order. */
    EgoDetail(Trail trail, List<SegmentRecord> segments, Timeline timeline) {
        this.trail = trail;
        this.segments = segments;
        this.timeline = timeline;
        List<Trail.Frame> frames = trail.frames();
        for (int column = 0; column < frames.size(); column++) {
            for (Node alter : frames.get(column).alters()) {
                presence.computeIfAbsent(alter.id(), id -> new BitSet()).set(column);
            }
        }
        commonestFirst = Comparator.<String>comparingInt(alter -> -seen(alter).cardinality())
                .thenComparing(Comparator.naturalOrder());
    }

    Map<String, Object> toJson(List<AlertRecord> alerts) {
        List<Trail.Frame> frames = trail.frames();
        long first = timeline.windows().start(frames.get(0).window());
        long last = timeline.windows().start(frames.get(frames.size() - 1).window());
        List<Map<String, Object>> boundaries = alerts.stream()
                .filter(alert ->
                        first < alert.getAt().toEpochMilli() && alert.getAt().toEpochMilli() <= last)
                .sorted(Comparator.comparingDouble(alert -> -alert.getScore()))
                .limit(MOST_BOUNDARIES)
                .sorted(Comparator.comparing(AlertRecord::getAt))
                .map(this::boundary)
                .toList();
        presence.keySet().stream().sorted(commonestFirst).limit(MOST_REGULARS).forEach(this::row);
        Map<String, Object> json = JsonLines.object(
                "id",
                trail.ego(),
                "alerts",
                alerts.size(),
                "snapshots",
                segments.stream().mapToLong(SegmentRecord::getSnapshots).sum(),
                "alterCount",
                presence.size(),
                "columns",
                frames.stream().map(frame -> timeline.startOf(frame.window())).toList(),
                "scores",
                scores(),
                "boundaries",
                boundaries,
                "alters",
                rows.keySet().stream().map(AlertText::name).toList(),
                "presence",
                rows.keySet().stream().map(this::digits).toList());
        if (boundaries.isEmpty() && !segments.isEmpty()) {
            SegmentRecord latest = segments.get(segments.size() - 1);
            json.putAll(JsonLines.object(
                    "circles",
                    circles(latest.getCircles().stream()),
                    "summaries",
                    SummaryPair.of(latest, latest, commonestFirst, timeline)));
        }
        return json;
    }

    private Map<String, Object> boundary(AlertRecord alert) {
        int after = segments.stream().map(SegmentRecord::getStart).toList().indexOf(alert.getAt());
        return JsonLines.object(
                "at",
                timeline.local(alert.getAt()),
                "detectedAt",
                timeline.local(alert.getDetectedAt()),
                "score",
                Report.round(alert.getScore()),
                "snapshotsBefore",
                alert.getSnapshotsBefore(),
                "detectedIn",
                trail.frames().stream()
                                .filter(frame -> timeline.windows().end(frame.window())
                                        <= alert.getDetectedAt().toEpochMilli())
                                .count()
                        - 1,
                "joined",
                group(
                        alert.getJoined(),
                        alert.getJoinedCount(),
                        alert.getJoinedCircles().stream().map(CircleRecord::getMembers)),
                "left",
                group(
                        alert.getLeft(),
                        alert.getLeftCount(),
                        alert.getLeftCircles().stream().map(CircleRecord::getMembers)),
                "stayed",
                group(alert.getStayed(), alert.getStayedCount(), segments.get(after).getCircles().stream()),
                "tiesGained",
                alert.getTiesGainedAmongStayed(),
                "tiesLost",
                alert.getTiesLostAmongStayed(),
                "summaries",
                SummaryPair.of(segments.get(after - 1), segments.get(after), commonestFirst, timeline));
    }

    private Map<String, Object> group(List<AlterRecord> alters, int count, Stream<List<String>> circles) {
        List<Integer> named = alters.stream()
                .limit(MOST_NAMED)
                .map(alter -> row(alter.getId()))
                .toList();
        return JsonLines.object("count", count, "rows", named, "circles", circles(circles));
    }

    /** The circles' members that have rows. */
    private List<List<Integer>> circles(Stream<List<String>> circles) {
        return circles.map(circle ->
                        circle.stream().map(rows::get).filter(Objects::nonNull).toList())
                .filter(circle -> !circle.isEmpty())
                .toList();
    }

    /** For each column the best score until the next, since sliding windows have several; null where there was no search. */
    private List<@Nullable Double> scores() {
        List<Trail.Frame> frames = trail.frames();
        List<@Nullable Double> best = new ArrayList<>();
        for (int i = 0; i < frames.size(); i++) {
            long next = i + 1 < frames.size() ? frames.get(i + 1).window() : Long.MAX_VALUE;
            best.add(trail.scores().subMap(frames.get(i).window(), next).values().stream()
                    .max(Double::compare)
                    .map(Report::round)
                    .orElse(null));
        }
        return best;
    }

    private int row(String alter) {
        return rows.computeIfAbsent(alter, key -> rows.size());
    }

    private BitSet seen(String alter) {
        return presence.getOrDefault(alter, new BitSet(0));
    }

    private String digits(String alter) {
        char[] digits = "0".repeat(seen(alter).length()).toCharArray();
        seen(alter).stream().forEach(column -> digits[column] = '1');
        return new String(digits);
    }
}
