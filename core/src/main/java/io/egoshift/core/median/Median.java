package io.egoshift.core.median;

/** Finds a set with a small summed Jaccard distance to a run of sets. Two empty sets are at distance 0. */
public interface Median {
    /** The summary of the sets {@code [from, to)}. */
    Summary of(SetSequence sets, int from, int to);
}
