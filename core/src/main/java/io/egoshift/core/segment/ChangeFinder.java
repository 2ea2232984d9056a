package io.egoshift.core.segment;

import io.egoshift.core.graph.Snapshot;
import io.egoshift.core.score.ChangeScore;
import io.egoshift.core.score.History;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds the changes of circle in a whole sequence by the change score, for when the number of segments is not given.
 *
 * <p>A first pass proposes boundaries as the tracker would find them, from a few snapshots after each. A second pass
 * has hindsight, and keeps those that still stand with more of what followed in view. It takes linear time.
 */
public record ChangeFinder(ChangeScore score, double threshold) {
    private static final int FEWEST_BEFORE = 3;
    private static final int FEWEST_AFTER = 2;
    private static final int MOST_AFTER = 8;
    private static final int MOST_IN_VIEW = 32;

    /** How many snapshots a boundary may lie from where the score puts it. */
    private static final int REACH = 2;

    /** The snapshots are in order and do not overlap in time. The window of each is its place in the sequence. */
    public List<Change> find(List<Snapshot> snapshots) {
        List<Change> changes = new ArrayList<>();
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
                changes.add(new Change(
                        (int) snapshots.get(cut - REACH - 1).window() + 1,
                        (int) snapshots.get(cut).window(),
                        (int) snapshots.get(Math.min(cut + REACH, to - 1)).window()));
                start = cut;
            }
        }
        return changes;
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
