package io.egoshift.core.median;

/**
 * A set that stands for a run of sets.
 *
 * @param elements in ascending order
 * @param error the summed Jaccard distance from the run's sets
 */
@SuppressWarnings("ArrayRecordComponent")
public record Summary(int[] elements, double error) {}
