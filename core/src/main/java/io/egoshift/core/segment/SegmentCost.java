package io.egoshift.core.segment;

/** Prices a run of consecutive snapshots. */
public interface SegmentCost {
    /** Summed Jaccard distance from the snapshots {@code [from, to)} to their median. */
    double of(int from, int to);

    /** The cut in {@code [firstCut, lastCut]} that splits {@code [from, to)} at least cost; of equals, the first. */
    default int bestCut(int from, int to, int firstCut, int lastCut) {
        int best = firstCut;
        double least = Double.POSITIVE_INFINITY;
        for (int cut = firstCut; cut <= lastCut; cut++) {
            double cost = of(from, cut) + of(cut, to);
            if (cost < least - 1e-9) {
                least = cost;
                best = cut;
            }
        }
        return best;
    }
}
