package io.egoshift.core.distance;

import java.util.Arrays;
import java.util.List;

/**
 * The extended Jaccard distance of Camby and Caporossi (2017, sections 3 and 5): the sum, for k from 0 to the number
 * of nodes n, of the Jaccard distance between the sets within k hops of each node.
 *
 * <p>Exact, and every method here adds the same terms in the same order. Distinct nodes are at least 1 apart. Nodes
 * in different components share nothing for any k, which makes n + 1.
 */
final class ExtendedJaccard {
    /** Comparing balls costs n / 64 steps a pair and hop, and comparing rows of hops n slower ones in all. */
    private static final int DEEPEST_FOR_BALLS = 384;

    private ExtendedJaccard() {}

    /** Two searches: O(n + m) time and O(n) memory. */
    static double between(Graph graph, int a, int b) {
        Reach first = Reach.of(graph, a);
        return first.hops[b] == Graph.UNREACHABLE ? graph.size() + 1 : first.distanceTo(Reach.of(graph, b));
    }

    /** O(n³) time, of which a small world needs a small part, and O(n²) memory. */
    static Distances allPairs(Graph graph) {
        List<int[]> components = graph.components();
        if (components.size() == 1) {
            return ofConnected(graph);
        }
        Distances all = Distances.allEqual(graph.size(), graph.size() + 1);
        for (int[] nodes : components) {
            Distances inside = ofConnected(graph.among(nodes));
            for (int a = 0; a < nodes.length; a++) {
                for (int b = 0; b < a; b++) {
                    all.set(nodes[a], nodes[b], inside.between(a, b));
                }
            }
        }
        return all;
    }

    static Distances ofConnected(Graph graph) {
        boolean shallow = graph.size() <= DEEPEST_FOR_BALLS || Reach.of(graph, 0).within.length <= DEEPEST_FOR_BALLS;
        return shallow ? byBalls(graph) : byHops(graph);
    }

    private static Distances byBalls(Graph graph) {
        Distances sums = Distances.allEqual(graph.size(), 1);
        Balls balls = new Balls(graph);
        do {
            sums.changeRows((row, a) -> {
                for (int b = 0; b < a; b++) {
                    row[b] += balls.distance(a, b);
                }
            });
        } while (balls.grow());
        return sums;
    }

    /** The paper's method: scans two rows of the geodesic matrix for each pair. */
    private static Distances byHops(Graph graph) {
        Reach[] reaches = new Reach[graph.size()];
        Arrays.setAll(reaches, node -> Reach.of(graph, node));
        return Distances.of(graph.size(), a -> b -> reaches[a].distanceTo(reaches[b]));
    }

    /** How far every node is from one, and how many lie within each number of hops. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Reach(int[] hops, int[] within) {
        static Reach of(Graph graph, int node) {
            int[] hops = graph.hopsFrom(node);
            int[] within = new int
                    [Arrays.stream(hops)
                                    .filter(k -> k != Graph.UNREACHABLE)
                                    .max()
                                    .orElseThrow()
                            + 1];
            for (int k : hops) {
                if (k != Graph.UNREACHABLE) {
                    within[k]++;
                }
            }
            for (int k = 1; k < within.length; k++) {
                within[k] += within[k - 1];
            }
            return new Reach(hops, within);
        }

        /** For two nodes of one component. A node enters both balls at the greater of its two distances. */
        double distanceTo(Reach other) {
            int[] entering = new int[Math.max(within.length, other.within.length)];
            for (int node = 0; node < hops.length; node++) {
                int k = Math.max(hops[node], other.hops[node]);
                if (k < entering.length) {
                    entering[k]++;
                }
            }
            double sum = 0;
            int common = 0;
            for (int k = 0; k < entering.length; k++) {
                common += entering[k];
                sum += Jaccard.distance(ballSize(k), other.ballSize(k), common);
            }
            return sum;
        }

        private int ballSize(int k) {
            return within[Math.min(k, within.length - 1)];
        }
    }
}
