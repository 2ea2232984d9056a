package io.egoshift.core.distance;

import java.util.stream.IntStream;

/** A distance between the nodes of a graph. One pair takes time linear in the graph, and no matrix. */
public enum Metric {
    /** See {@link ExtendedJaccard}. */
    EXTENDED {
        @Override
        public double between(Graph graph, int a, int b) {
            return ExtendedJaccard.between(graph, a, b);
        }

        @Override
        public Distances allPairs(Graph graph) {
            return ExtendedJaccard.allPairs(graph);
        }
    },

    /** The Jaccard distance between two nodes' neighbourhoods, each with the node itself. Beyond two hops it is 1. */
    JACCARD {
        @Override
        public double between(Graph graph, int a, int b) {
            int[] fromA = graph.hopsFrom(a);
            int[] fromB = graph.hopsFrom(b);
            long common = IntStream.range(0, graph.size())
                    .filter(node -> fromA[node] <= 1 && fromB[node] <= 1)
                    .count();
            return Jaccard.distance(graph.neighbours(a).length + 1, graph.neighbours(b).length + 1, (int) common);
        }

        @Override
        public Distances allPairs(Graph graph) {
            Balls balls = new Balls(graph);
            return Distances.of(graph.size(), a -> b -> balls.distance(a, b));
        }
    },

    /** The number of edges on a shortest path, which is infinite if there is none. */
    GEODESIC {
        @Override
        public double between(Graph graph, int a, int b) {
            return length(graph.hopsFrom(a)[b]);
        }

        @Override
        public Distances allPairs(Graph graph) {
            return Distances.of(graph.size(), a -> {
                int[] hops = graph.hopsFrom(a);
                return b -> length(hops[b]);
            });
        }
    };

    public abstract double between(Graph graph, int a, int b);

    public abstract Distances allPairs(Graph graph);

    private static double length(int hops) {
        return hops == Graph.UNREACHABLE ? Double.POSITIVE_INFINITY : hops;
    }
}
