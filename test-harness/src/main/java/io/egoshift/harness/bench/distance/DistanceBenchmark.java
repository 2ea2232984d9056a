package io.egoshift.harness.bench.distance;

import io.egoshift.core.distance.Circles;
import io.egoshift.core.distance.Graph;
import io.egoshift.core.distance.Metric;
import io.egoshift.core.graph.Pair;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Times the extended Jaccard distance and circles on seeded random graphs. */
public final class DistanceBenchmark {
    private static final int NODES = 2000;
    private static final int RUNS = 3;
    private static final String EGO = "ego";

    private DistanceBenchmark() {}

    /** Prints each figure: the median of three runs. */
    public static void run() {
        SplittableRandom random = new SplittableRandom(1);
        System.out.println("Extended Jaccard distance, all pairs of 2,000 nodes (target: under 2 s)");
        allPairs("random, mean degree 4", graph(sparse(NODES, 2, random)));
        allPairs("random, mean degree 20", graph(sparse(NODES, 10, random)));
        allPairs("random, mean degree 400", graph(sparse(NODES, 220, random)));
        allPairs("random tree", graph(sparse(NODES, 1, random)));
        allPairs("40 x 50 grid", graph(grid(40)));
        allPairs("path, the worst case", graph(grid(1)));

        System.out.println("Extended Jaccard distance, one pair");
        for (int nodes : new int[] {100_000, 1_000_000}) {
            Graph graph = graph(sparse(nodes, 2, random));
            report(
                    String.format(Locale.ROOT, "%,d nodes, mean degree 4", nodes),
                    "ms",
                    1e3,
                    () -> Metric.EXTENDED.between(graph, 0, nodes - 1));
        }

        System.out.println("Circles of one summary");
        circles("1 to 30 alters, in groups of 6", 20_000, () -> summary(random.nextInt(1, 31), 6, 0.6, 0.02, random));
        circles("400 alters, 30,000 ties", 20, () -> summary(400, 200, 0.6, 0.15, random));
        circles("2,000 alters, 50,000 ties", 5, () -> summary(2000, 50, 0.6, 0.01, random));
        circles("2,000 alters in a chain", 2, () -> grid(1));
    }

    private static void allPairs(String shape, Graph graph) {
        report(shape, "s", 1, () -> Metric.EXTENDED.allPairs(graph).between(0, NODES - 1));
    }

    private static void circles(String shape, int count, Supplier<List<Pair>> summary) {
        List<List<Pair>> summaries = Stream.generate(summary).limit(count).toList();
        report(
                shape,
                "us",
                1e6 / count,
                () -> summaries.stream()
                        .mapToInt(edges -> Circles.of(EGO, edges).size())
                        .sum());
    }

    private static void report(String what, String unit, double perSecond, DoubleSupplier work) {
        double[] seconds = new double[RUNS];
        for (int run = 0; run < RUNS; run++) {
            long start = System.nanoTime();
            if (work.getAsDouble() <= 0) {
                throw new IllegalStateException("no result for " + what);
            }
            seconds[run] = (System.nanoTime() - start) / 1e9;
        }
        Arrays.sort(seconds);
        System.out.printf(Locale.ROOT, "  %-36s %,12.2f %s%n", what, seconds[RUNS / 2] * perSecond, unit);
    }

    /** Each node is tied to so many earlier ones, which keeps the graph connected. */
    private static List<Pair> sparse(int nodes, int tiesEach, SplittableRandom random) {
        List<Pair> edges = new ArrayList<>();
        for (int node = 1; node < nodes; node++) {
            for (int i = 0; i < tiesEach; i++) {
                edges.add(edge(node, random.nextInt(node)));
            }
        }
        return edges;
    }

    private static List<Pair> grid(int width) {
        List<Pair> edges = new ArrayList<>();
        for (int node = 1; node < NODES; node++) {
            if (node % width > 0) {
                edges.add(edge(node, node - 1));
            }
            if (node >= width) {
                edges.add(edge(node, node - width));
            }
        }
        return edges;
    }

    private static List<Pair> summary(
            int alters, int groupSize, double inside, double across, SplittableRandom random) {
        List<String> ids =
                IntStream.range(0, alters).mapToObj(alter -> "user" + alter).toList();
        List<Pair> edges = new ArrayList<>();
        for (int a = 0; a < alters; a++) {
            edges.add(new Pair(EGO, ids.get(a)));
            for (int b = 0; b < a; b++) {
                if (random.nextDouble() < (a / groupSize == b / groupSize ? inside : across)) {
                    edges.add(new Pair(ids.get(a), ids.get(b)));
                }
            }
        }
        return edges;
    }

    private static Pair edge(int a, int b) {
        return new Pair(String.valueOf(a), String.valueOf(b));
    }

    private static Graph graph(List<Pair> edges) {
        Graph.Builder graph = new Graph.Builder();
        edges.forEach(edge -> graph.add(edge.first(), edge.second()));
        return graph.build();
    }
}
