package io.egoshift.core.segment;

import io.egoshift.core.graph.Snapshot;
import io.egoshift.core.score.ChangeScore;
import io.egoshift.core.score.History;
import java.util.ArrayList;
import java.util.List;

/**
 * Chooses the number of segments: one more than the changes of circle that the change score confirms.
 *
 * <p>A first pass proposes boundaries as the tracker would find them, from a few snapshots after each. A second pass
 * has hindsight, and keeps those that still stand with more of what followed in view. It takes linear time.
 */
public record SegmentCounter(ChangeScore score, double threshold) {
    private static final int FEWEST_BEFORE = 3;
    private static final int FEWEST_AFTER = 2;
    private static final int MOST_AFTER = 8;
    private static final int MOST_IN_VIEW = 32;

    /** The snapshots are in order, and their windows do not overlap. */
    public int count(List<Snapshot> snapshots) {
        int segments = 1;
        int start = 0;
        List<Integer> proposals = proposals(snapshots);
        for (int i = 0; i < proposals.size(); i++) {
            int cut = proposals.get(i);
            int next = i + 1 < proposals.size() ? proposals.get(i + 1) : snapshots.size();
            int to = Math.min(next, cut + MOST_AFTER);
            int from = Math.max(start, to - MOST_IN_VIEW);
            History view = new History();
            snapshots.subList(from, to).forEach(view::add);
            if (score.ofCuts(view.comparable(), cut - from, cut - from)[0] > threshold) {
                segments++;
                start = cut;
            }
        }
        return segments;
    }

    private List<Integer> proposals(List<Snapshot> snapshots) {
        List<Integer> proposals = new ArrayList<>();
        History view = new History();
        for (int to = 1; to <= snapshots.size(); to++) {
            if (view.size() == MOST_IN_VIEW) {
                view.dropOldest(1);
            }
            view.add(snapshots.get(to - 1));
            int firstCut = Math.max(FEWEST_BEFORE, view.size() - MOST_AFTER);
            int lastCut = view.size() - FEWEST_AFTER;
            if (firstCut <= lastCut) {
                double[] scores = score.ofCuts(view.comparable(), firstCut, lastCut);
                int best = SegmentCost.firstLeast(0, scores.length - 1, i -> -scores[i]);
                if (scores[best] > threshold) {
                    view.dropOldest(firstCut + best);
                    proposals.add(to - view.size());
                }
            }
        }
        return proposals;
    }
}
