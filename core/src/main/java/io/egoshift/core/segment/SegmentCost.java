package io.egoshift.core.segment;

import java.util.function.IntToDoubleFunction;

/** Prices a run of consecutive snapshots. */
public interface SegmentCost {
    /** Errors that differ by less than this are equal, so that rounding never decides a tie. */
    double TOLERANCE = 1e-9;

    /** Summed Jaccard distance from the snapshots {@code [from, to)} to their median. */
    double of(int from, int to);

    /** The cut in {@code [firstCut, lastCut]} that splits {@code [from, to)} at least cost; of equals, the first. */
    default int bestCut(int from, int to, int firstCut, int lastCut) {
        return firstLeast(firstCut, lastCut, cut -> of(from, cut) + of(cut, to));
    }

    /** The number in {@code [first, last]} with the least error; of equals, the first. */
    static int firstLeast(int first, int last, IntToDoubleFunction error) {
        int best = first;
        double least = Double.POSITIVE_INFINITY;
        for (int i = first; i <= last; i++) {
            double value = error.applyAsDouble(i);
            if (value < least - TOLERANCE) {
                least = value;
                best = i;
            }
        }
        return best;
    }
}
