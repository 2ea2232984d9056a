package io.egoshift.core.track;

import io.egoshift.core.graph.Node;
import io.egoshift.core.graph.Snapshot;
import io.egoshift.core.median.SetSequence;
import io.egoshift.core.score.History;
import io.egoshift.core.segment.SegmentCost;
import io.egoshift.core.window.Windows;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Segments each ego's sequence as it grows.
 *
 * <p>It runs the top-down search of Zhong, Loukides, Conte and Pissis (2022, section V) over the buffer. The paper
 * takes the number of segments as given, and a stream has none: here the Jaccard error places a split among the recent
 * cuts, and the change score decides whether it stands. Thread-safe across different egos.
 */
public final class Tracker {
    private static final int SHORTEST_SEGMENT = 3;
    private static final int FEWEST_AFTER = 2;
    private static final int MOST_AFTER = 8;

    private final Windows windows;
    private final Lanes lanes;
    private final TrackerRules rules;

    public Tracker(Windows windows, TrackerRules rules) {
        this.windows = windows;
        this.lanes = Lanes.of(windows);
        this.rules = rules;
    }

    /**
     * Takes an ego's next snapshot.
     *
     * @param known the ego's state, or null if it has none
     * @return the state to keep: the same object, unless the ego is new or had expired
     */
    public EgoState accept(@Nullable EgoState known, Node ego, Snapshot snapshot, Findings out) {
        EgoState state = known;
        if (state != null && snapshot.window() > lastWindowBeforeExpiry(state)) {
            end(state, snapshot.window(), out);
            state = null;
        }
        if (state == null) {
            state = new EgoState(ego, snapshot.window());
        }
        int lane = lanes.laneOf(snapshot.window() - state.firstWindow());
        state.add(snapshot, lane, rules.buffer());
        if (lane >= 0 && ((state.snapshots() - 1) / lanes.stride() + 1) % rules.period() == 0) {
            boolean split = true;
            while (split) {
                split = splitOnce(state, out);
            }
        }
        OpenSegment segment = state.segment();
        long length = state.snapshots() - segment.firstOrdinal();
        if (length >= Math.max((SHORTEST_SEGMENT - 1L) * windows.overlap() + 1, 2 * segment.publishedLength())) {
            out.segment(wholeSegment(state, Segment.Status.GROWING));
            state.setSegment(segment.published(length));
        }
        return state;
    }

    /** The ego expires if it stays silent through this window. */
    public long lastWindowBeforeExpiry(EgoState state) {
        return state.lastWindow() + (long) rules.expiry() * windows.overlap();
    }

    /**
     * Publishes an ego's last segment, after which its state can go.
     *
     * @param horizon the latest window that the input is known to have reached, which tells silence from its end
     */
    public void end(EgoState state, long horizon, Findings out) {
        boolean expired = horizon > lastWindowBeforeExpiry(state);
        out.segment(wholeSegment(state, expired ? Segment.Status.EXPIRED : Segment.Status.FLUSHED));
    }

    private boolean splitOnce(EgoState state, Findings out) {
        Buffer buffer = state.buffer(state.lastLane());
        int size = buffer.size();
        int firstCut = Math.max(SHORTEST_SEGMENT, size - MOST_AFTER - rules.period() + 1);
        int lastCut = size - FEWEST_AFTER;
        if (firstCut > lastCut) {
            return false;
        }
        History history = buffer.history().comparable();
        double[] scores = rules.score().ofCuts(history, firstCut, lastCut);
        double best = Arrays.stream(scores).max().orElseThrow();
        out.scored(state.ego(), state.lastWindow(), best);
        if (best <= rules.threshold()) {
            return false;
        }
        List<Snapshot> snapshots = history.range(0, size);
        SetSequence sets = new EdgeSets(state.ego(), snapshots).sets();
        SegmentCost cost = (from, to) -> rules.median().of(sets, from, to).error();
        int cut = cost.bestCut(0, size, firstCut, lastCut);
        double score = scores[cut - firstCut];
        if (score <= rules.threshold()) {
            return false;
        }
        long window = history.get(cut).window();
        long boundary = windows.start(window);
        long end = Math.min(windows.end(buffer.previousWindow(cut)), boundary);
        out.segment(segment(state, Segment.Status.CLOSED, end, buffer.ordinal(cut), cut));
        out.alert(new Alert(state.ego(), boundary, windows.end(state.lastWindow()), score, snapshots, cut, rules));
        state.setSegment(OpenSegment.startingAt(window, buffer.ordinal(cut)));
        buffer.trim(size, buffer.ordinal(cut));
        return true;
    }

    private Segment wholeSegment(EgoState state, Segment.Status status) {
        int buffered = state.buffer(state.lastLane()).size();
        return segment(state, status, windows.end(state.lastWindow()), state.snapshots(), buffered);
    }

    private Segment segment(EgoState state, Segment.Status status, long end, long endOrdinal, int summarized) {
        OpenSegment open = state.segment();
        return new Segment(
                state.ego(),
                open.version() + 1,
                windows.start(open.firstWindow()),
                end,
                status,
                endOrdinal - open.firstOrdinal(),
                state.buffer(state.lastLane()).history().range(0, summarized),
                rules.median());
    }
}
