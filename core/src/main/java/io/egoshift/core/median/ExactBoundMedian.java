package io.egoshift.core.median;

/**
 * EXACT-SC_UB of Zhong, Loukides, Conte and Pissis (2022, section IV): the set that minimises their
 * {@linkplain DiceBound upper bound}, and of equals the smallest.
 *
 * <p>The paper tries every size, in O(n³m) time for n elements and m sets. Here a size costs O(m + runs), and sizes
 * that cannot beat the best so far are skipped.
 */
public final class ExactBoundMedian implements Median {
    @Override
    public Summary of(SetSequence sets, int from, int to) {
        SetSequence range = sets.range(from, to);
        DiceBound bound = new DiceBound(range.slice(0, to - from));
        TopElements top = new TopElements(bound);
        int elements = bound.slice.elements();
        // A rough pass first, so that there is a gain to beat from the start.
        double attainable = 0;
        for (int size = elements; size > 0; size = size * 2 / 3) {
            attainable = Math.max(attainable, top.select(size));
        }
        int bestSize = 0;
        double bestGain = bound.gainOfEmptySet();
        for (long size = 1; size <= elements; ) {
            double gain = top.select((int) size);
            if (gain > bestGain + DiceBound.TOLERANCE) {
                bestGain = gain;
                bestSize = (int) size;
            }
            // Scores only fall as the size grows, so each further element adds at most the lowest score taken.
            double shortfall = Math.max(attainable, bestGain) - DiceBound.TOLERANCE - gain;
            size += Math.max(1, (int) (shortfall / top.lowestScore()));
        }
        return range.summaryOf(top.candidate(bestSize));
    }
}
