package io.egoshift.core.median;

/**
 * FIXED-SIZE-GREEDY-SC_UB of Zhong, Loukides, Conte and Pissis (2022, section IV): the set of a given size that
 * minimises their {@linkplain DiceBound upper bound}. Where the sets hold fewer elements than that, their union.
 *
 * <p>The paper's greedy rounds amount to one selection, which takes linear time.
 */
public final class FixedSizeMedian implements Median {
    private final int size;

    public FixedSizeMedian(int size) {
        if (size < 0) {
            throw new IllegalArgumentException("A summary cannot have " + size + " elements");
        }
        this.size = size;
    }

    @Override
    public Summary of(SetSequence sets, int from, int to) {
        SetSequence range = sets.range(from, to);
        Slice slice = range.slice(0, to - from);
        return range.summaryOf(new TopElements(new DiceBound(slice)).candidate(Math.min(size, slice.elements())));
    }
}
