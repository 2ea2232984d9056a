package io.egoshift.core.distance;

/** The Jaccard distance between two sets, from their sizes. */
public final class Jaccard {
    private Jaccard() {}

    /** Two empty sets are the same, at distance 0. */
    public static double distance(int first, int second, int common) {
        int union = first + second - common;
        return union == 0 ? 0 : (double) (union - common) / union;
    }
}
