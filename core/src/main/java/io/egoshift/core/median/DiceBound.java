package io.egoshift.core.median;

import java.util.Arrays;

/**
 * The upper bound of Zhong, Loukides, Conte and Pissis (2022, section IV): a summary M's error is at most the sum of
 * 1 − |E ∩ M| / (|E| + |M|) over the sets E. The part that is subtracted is called the gain here.
 *
 * <p>Once the size is fixed, each element adds its own score to the gain: the sum of 1 / (|E| + size) over the sets
 * that hold it. Scores are scaled so that they never rise with the size, and rounded so that equal ones tie.
 */
final class DiceBound {
    static final double TOLERANCE = 1e-8;
    private static final double GRAIN = 0x1p32;

    final Slice slice;
    private final int largest;
    private final double[] prefix;
    private int size;

    DiceBound(Slice slice) {
        this.slice = slice;
        largest = Arrays.stream(slice.sizes).max().orElseThrow();
        prefix = new double[slice.length() + 1];
    }

    /** The paper leaves 0 / 0 open. Two empty sets are equal, so here they gain 1/2, as any equal sets do. */
    double gainOfEmptySet() {
        return Arrays.stream(slice.sizes).filter(each -> each == 0).count() / 2.0;
    }

    /** Sets the summary's size, which is above 0. */
    void resize(int size) {
        this.size = size;
        double sum = 0;
        for (int set = 0; set < slice.length(); set++) {
            sum += 1.0 / (slice.sizes[set] + size);
            prefix[set + 1] = sum;
        }
    }

    /** What a score is multiplied by. */
    double scale() {
        return (double) largest + size;
    }

    double scaledScore(int group) {
        return Math.rint(slice.sum(group, prefix) * scale() * GRAIN) / GRAIN;
    }

    /** The gain of a candidate of the current size. */
    double gain(Candidate candidate) {
        double gain = 0;
        for (int set = 0, shared = 0; set < slice.length(); set++) {
            shared += candidate.steps[set];
            gain += shared * (prefix[set + 1] - prefix[set]);
        }
        return gain;
    }
}
