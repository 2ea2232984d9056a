package io.egoshift.core.distance;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * Agglomerative clustering: the two nearest clusters merge, until one is left.
 *
 * <p>Exact, in O(n²) time, by following a chain of nearest neighbours until two clusters are each other's nearest.
 * Of equally near clusters, the one before in the chain wins, and then the one with the lowest node.
 */
public final class Dendrogram {
    /** Joins two clusters. Each is named by its lowest node, so the result is named {@code kept}. */
    record Merge(int kept, int absorbed, double height) {}

    private final int size;
    private final List<Merge> merges = new ArrayList<>();

    /** Uses up the distances: it overwrites them with those between clusters. */
    public Dendrogram(Distances distances, Linkage linkage) {
        size = distances.size();
        int[] clusters = new int[size];
        Arrays.setAll(clusters, node -> node);
        int[] chain = new int[size];
        int length = 0;
        for (int count = size; count > 1; ) {
            if (length == 0) {
                chain[length++] = clusters[0];
            }
            int last = chain[length - 1];
            int previous = length > 1 ? chain[length - 2] : clusters[1];
            int nearest = nearest(distances, last, previous, clusters, count);
            if (length == 1 || nearest != previous) {
                chain[length++] = nearest;
                continue;
            }
            length -= 2;
            int kept = Math.min(last, nearest);
            int absorbed = Math.max(last, nearest);
            merges.add(new Merge(kept, absorbed, distances.between(kept, absorbed)));
            int position = Arrays.binarySearch(clusters, 0, count--, absorbed);
            System.arraycopy(clusters, position + 1, clusters, position, count - position);
            for (int i = 0; i < count; i++) {
                int other = clusters[i];
                if (other != kept) {
                    distances.set(
                            kept,
                            other,
                            linkage.of(distances.between(kept, other), distances.between(absorbed, other)));
                }
            }
        }
    }

    /** So many clusters, from 1 to the number of nodes: each in ascending order, by their lowest node. */
    public List<int[]> cut(int count) {
        return clustersAfter(merges.stream()
                .sorted(Comparator.comparingDouble(Merge::height))
                .limit(size - count)
                .toList());
    }

    /** Every merge, each after those that made its two clusters. */
    List<Merge> merges() {
        return merges;
    }

    /** The clusters that some of the merges make. */
    List<int[]> clustersAfter(List<Merge> made) {
        int[] lowest = new int[size];
        Arrays.setAll(lowest, node -> node);
        for (Merge merge : made) {
            lowest[merge.absorbed] = merge.kept;
        }
        for (int node = 0; node < size; node++) {
            lowest[node] = lowest[lowest[node]];
        }
        return groups(lowest);
    }

    /** The nodes of each label, in ascending order. Labels are below the number of nodes. */
    static List<int[]> groups(int[] labels) {
        int[] sizes = new int[labels.length];
        for (int label : labels) {
            sizes[label]++;
        }
        int[][] members = new int[labels.length][];
        List<int[]> groups = new ArrayList<>();
        for (int node = 0; node < labels.length; node++) {
            int label = labels[node];
            if (members[label] == null) {
                members[label] = new int[sizes[label]];
                groups.add(members[label]);
            }
            members[label][members[label].length - sizes[label]--] = node;
        }
        return groups;
    }

    private static int nearest(Distances distances, int from, int favourite, int[] clusters, int count) {
        int nearest = favourite;
        double least = distances.between(from, favourite);
        for (int i = 0; i < count; i++) {
            double distance = distances.between(from, clusters[i]);
            if (distance < least && clusters[i] != from) {
                least = distance;
                nearest = clusters[i];
            }
        }
        return nearest;
    }
}
