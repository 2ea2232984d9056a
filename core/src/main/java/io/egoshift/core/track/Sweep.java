package io.egoshift.core.track;

import static java.util.Objects.requireNonNull;

import io.egoshift.core.graph.Node;
import io.egoshift.core.graph.Snapshot;
import io.egoshift.core.track.RecentCuts.Cut;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Raises the alerts that a tracker would at each of several thresholds.
 *
 * <p>An alert empties the buffer and so changes the scores that follow, so thresholds can share an ego's state, and
 * the work on it, only until a split stands at some of them and not at the others. Thread-safe across different egos.
 *
 * @param tracker its own threshold is ignored
 * @param thresholds in ascending order
 */
public record Sweep(Tracker tracker, List<Double> thresholds) {
    /**
     * Takes an ego's next snapshot.
     *
     * @param states the ego's state at each threshold, all null at first
     * @param out takes each alert with the index of its threshold
     */
    public void accept(@Nullable EgoState[] states, Node ego, Snapshot snapshot, ObjIntConsumer<Alert> out) {
        for (int from = 0, to = 0; from < states.length; from = to) {
            while (to < states.length && states[to] == states[from]) {
                to++;
            }
            EgoState state = tracker.add(states[from], ego, snapshot, new Relay(0, 0, out));
            Arrays.fill(states, from, to, state);
            if (tracker.isDue(state, snapshot)) {
                search(states, from, to, out);
            }
        }
    }

    /** Searches the state that the thresholds {@code [from, to)} share. */
    private void search(@Nullable EgoState[] states, int from, int to, ObjIntConsumer<Alert> out) {
        EgoState state = requireNonNull(states[from]);
        RecentCuts cuts = tracker.cutsOf(state);
        int passed = from;
        while (passed < to && !cuts.isEmpty() && cuts.bestScore() > thresholds.get(passed)) {
            passed++;
        }
        Optional<Cut> cut = passed > from ? cuts.place(state.ego()) : Optional.empty();
        if (cut.isPresent()) {
            if (passed < to) {
                Arrays.fill(states, passed, to, state.copy());
            }
            tracker.split(state, cuts, cut.get(), new Relay(from, passed, out));
            search(states, from, passed, out);
        }
    }

    /** Passes an alert on for each of the thresholds {@code [from, to)}. */
    private record Relay(int from, int to, ObjIntConsumer<Alert> out) implements Findings {
        @Override
        public void segment(Segment segment) {}

        @Override
        public void alert(Alert alert) {
            for (int threshold = from; threshold < to; threshold++) {
                out.accept(alert, threshold);
            }
        }
    }
}
