package io.egoshift.core.track;

import io.egoshift.core.assembly.Assembler;
import io.egoshift.core.assembly.Caps;
import io.egoshift.core.assembly.OpenWindows;
import io.egoshift.core.graph.Node;
import io.egoshift.core.median.ReweightedMedian;
import io.egoshift.core.score.CircleScore;
import io.egoshift.core.window.Length;
import io.egoshift.core.window.Windows;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;

/** One ego, fed daily edges through real assembly and a tracker, with all that was found. */
final class TrackedEgo implements Findings {
    static final long DAY = 86_400_000;
    private static final Node EGO = new Node("ego");

    final List<Segment> segments = new ArrayList<>();
    final List<Alert> alerts = new ArrayList<>();
    private final Windows windows;
    private final OpenWindows open;
    private Caps caps = new Caps(1000, 1000);
    private int period = 1;
    private long day;
    private EgoState state;

    TrackedEgo(int windowDays, int slideDays) {
        windows = new Windows(Length.parse(windowDays + "d"), Length.parse(slideDays + "d"), ZoneOffset.UTC);
        open = new OpenWindows(windows);
    }

    TrackedEgo() {
        this(1, 1);
    }

    TrackedEgo cappedAt(int alters) {
        caps = new Caps(alters, 1000);
        return this;
    }

    TrackedEgo searchedEvery(int snapshots) {
        period = snapshots;
        return this;
    }

    /** The ego talks to the nodes {@code circle + 0} to {@code circle + (size - 1)} on each of so many days. */
    TrackedEgo talks(int days, String circle, int size) {
        for (long end = day + days; day < end; day++) {
            for (int i = 0; i < size; i++) {
                open.add(EGO, new Node(circle + i), day * DAY);
            }
        }
        return this;
    }

    TrackedEgo isSilent(int days) {
        return talks(days, "", 0);
    }

    TrackedEgo run() {
        Tracker tracker = new Tracker(
                windows, new TrackerRules(new CircleScore(), new ReweightedMedian(), 1.65, 32, period, 400, ""));
        open.close(
                Long.MAX_VALUE,
                graph -> new Assembler(caps, EGO::equals)
                        .snapshots(graph, (ego, snapshot) -> state = tracker.accept(state, ego, snapshot, this)));
        tracker.end(state, day - 1, this);
        return this;
    }

    List<Segment> lastVersions() {
        return segments.stream()
                .filter(segment -> segment.status() != Segment.Status.GROWING)
                .toList();
    }

    @Override
    public void segment(Segment segment) {
        segments.add(segment);
    }

    @Override
    public void alert(Alert alert) {
        alerts.add(alert);
    }
}
