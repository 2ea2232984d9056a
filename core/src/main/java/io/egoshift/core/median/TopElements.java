package io.egoshift.core.median;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Picks the elements with the highest scores under the {@link DiceBound}, by quickselect over the classes. */
final class TopElements {
    private final DiceBound bound;
    private final int[] order;
    private final double[] scores;
    /** The classes before this place in the order are taken whole, and the one at it gives the rest. */
    private int last;

    private int rest;

    TopElements(DiceBound bound) {
        this.bound = bound;
        order = IntStream.range(0, bound.slice.classes).toArray();
        scores = new double[order.length];
    }

    /** Selects between one and all of the elements, and returns their gain. Of equal classes, the first is taken. */
    double select(int size) {
        bound.resize(size);
        Arrays.setAll(scores, bound::scaledScore);
        int[] classSizes = bound.slice.classSizes;
        double total = 0;
        rest = size;
        for (int low = 0, high = order.length; ; ) {
            swap((low + high) >>> 1, high - 1);
            int pivot = order[high - 1];
            int ahead = 0;
            double aheadTotal = 0;
            last = low;
            for (int i = low; i < high - 1; i++) {
                int group = order[i];
                if (scores[group] > scores[pivot] || (scores[group] == scores[pivot] && group < pivot)) {
                    ahead += classSizes[group];
                    aheadTotal += classSizes[group] * scores[group];
                    swap(i, last++);
                }
            }
            swap(last, high - 1);
            if (ahead >= rest) {
                high = last;
                continue;
            }
            rest -= ahead;
            total += aheadTotal + Math.min(rest, classSizes[pivot]) * scores[pivot];
            if (rest <= classSizes[pivot]) {
                return total / bound.scale();
            }
            rest -= classSizes[pivot];
            low = last + 1;
        }
    }

    /** The score of the worst element selected. */
    double lowestScore() {
        return scores[order[last]] / bound.scale();
    }

    /** The best set of a size, which may be 0. */
    Candidate candidate(int size) {
        Candidate candidate = new Candidate(bound.slice);
        if (size > 0) {
            select(size);
            for (int i = 0; i < last; i++) {
                candidate.flip(order[i]);
            }
            candidate.take(order[last], rest);
        }
        return candidate;
    }

    private void swap(int i, int j) {
        int group = order[i];
        order[i] = order[j];
        order[j] = group;
    }
}
