package io.egoshift.core.track;

import io.egoshift.core.graph.Pair;
import java.util.List;

/**
 * What changed at a boundary. Every list is whole, with the most telling first.
 *
 * @param stayed the regulars of either side who neither joined nor left
 * @param distance the Jaccard distance between the two sides' summaries
 */
public record Explanation(
        Turnover joined,
        Turnover left,
        List<Alter> stayed,
        double distance,
        int snapshotsBefore,
        int snapshotsAfter,
        boolean capped) {
    /** An alter, and in how many snapshots on each side of the boundary it appears. */
    public record Alter(String id, int before, int after) {}

    /** A tie, and in how many snapshots on each side of the boundary it appears. */
    public record Tie(Pair edge, int before, int after) {}

    /**
     * What came at the boundary, or what went.
     *
     * @param circles those alters, clustered by their ties to each other
     * @param tiesAmongStayed how many of the ties, the first ones, are between two alters who stayed
     * @param passing how many other alters were seen on this side alone, too seldom to count
     */
    public record Turnover(
            List<Alter> alters, List<List<String>> circles, List<Tie> ties, int tiesAmongStayed, int passing) {}
}
