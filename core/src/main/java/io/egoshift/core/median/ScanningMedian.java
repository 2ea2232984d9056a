package io.egoshift.core.median;

/** A median that prices a growing run faster than afresh, by starting each step from the last one's result. */
public interface ScanningMedian extends Median {
    /**
     * The error of a good summary of the sets between {@code anchor} and each end. It may differ a little, either
     * way, from that of {@link #of}.
     *
     * @param ends all on one side of the anchor, and each farther from it than the one before
     */
    double[] scan(SetSequence sets, int anchor, int[] ends);
}
