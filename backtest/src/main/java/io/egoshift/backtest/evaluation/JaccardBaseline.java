package io.egoshift.backtest.evaluation;

import io.egoshift.core.graph.Snapshot;

/**
 * The obvious detector: it alerts where a snapshot is far, in Jaccard distance, from the one before. Its cutoff is set
 * afterwards, to raise as many alerts as the detector that it stands beside.
 */
final class JaccardBaseline {
    private static final int DISTANCE_STEPS = 1000;
    private static final int SIZE_STEPS = 128;
    static final int RANKS = (DISTANCE_STEPS + 1) * SIZE_STEPS;

    private JaccardBaseline() {}

    /** Orders pairs of snapshots by distance, then by size: small ones are often wholly different by chance. */
    static int rank(Snapshot earlier, Snapshot later) {
        Snapshot a = earlier.below(later.cutoffs());
        Snapshot b = later.below(earlier.cutoffs());
        int shared = sharedEdges(a, b);
        int union = a.alterCount() + a.tieCount() + b.alterCount() + b.tieCount() - shared;
        return union == 0
                ? 0
                : (int) ((long) DISTANCE_STEPS * (union - shared) / union) * SIZE_STEPS
                        + Math.min(union, SIZE_STEPS - 1);
    }

    /** The highest rank at or above which there are at least so many pairs. */
    static int cutoff(long[] pairsByRank, long alerts) {
        int rank = RANKS;
        for (long raised = 0; raised < alerts && rank > 0; ) {
            raised += pairsByRank[--rank];
        }
        return rank;
    }

    static int sharedEdges(Snapshot a, Snapshot b) {
        int shared = 0;
        int[] positionInB = new int[a.alterCount()];
        for (int i = 0, j = 0; i < a.alterCount(); i++) {
            while (j < b.alterCount() && b.alter(j).compareTo(a.alter(i)) < 0) {
                j++;
            }
            positionInB[i] = j < b.alterCount() && b.alter(j).equals(a.alter(i)) ? j : -1;
            shared += positionInB[i] < 0 ? 0 : 1;
        }
        for (int i = 0, j = 0; i < a.tieCount(); i++) {
            int from = positionInB[a.tieFrom(i)];
            int to = positionInB[a.tieTo(i)];
            if (from >= 0 && to >= 0) {
                while (j < b.tieCount() && Snapshot.tie(b.tieFrom(j), b.tieTo(j)) < Snapshot.tie(from, to)) {
                    j++;
                }
                shared += j < b.tieCount() && b.tieFrom(j) == from && b.tieTo(j) == to ? 1 : 0;
            }
        }
        return shared;
    }
}
