package io.egoshift.core.distance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.egoshift.core.graph.Pair;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class MetricTest {
    private static final double ROUNDING = 1e-9;

    static LongStream seeds() {
        return LongStream.range(0, 40);
    }

    @ParameterizedTest
    @CsvSource({"0,1,1.615385", "0,33,2.429791", "14,15,1.5", "16,26,4.029412"})
    void karateClub(int a, int b, double distance) {
        Graph club = Graphs.karateClub();
        assertThat(List.of(club.size(), club.edgeCount())).containsExactly(34, 78);
        assertThat(Metric.EXTENDED.between(club, a, b)).isCloseTo(distance, within(5e-7));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyMetricFollowsItsDefinition(long seed) {
        Graph graph = Graphs.random(seed, seed < 3 ? 90 : 25);
        List<List<BitSet>> balls = IntStream.range(0, graph.size())
                .mapToObj(node -> balls(graph, node))
                .toList();
        for (Metric metric : Metric.values()) {
            Distances all = metric.allPairs(graph);
            for (int a = 0; a < graph.size(); a++) {
                for (int b = 0; b < graph.size(); b++) {
                    assertThat(metric.between(graph, a, b))
                            .isEqualTo(all.between(a, b))
                            .isCloseTo(defined(metric, balls.get(a), balls.get(b), b), within(ROUNDING));
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theExtendedDistanceObeysTheFourAxioms(long seed) {
        Graph graph = Graphs.random(1000 + seed, 25);
        Distances all = Metric.EXTENDED.allPairs(graph);
        for (int a = 0; a < graph.size(); a++) {
            for (int b = 0; b < graph.size(); b++) {
                double distance = Metric.EXTENDED.between(graph, a, b);
                assertThat(distance).as("positivity").isNotNegative();
                assertThat(distance == 0).as("separability").isEqualTo(a == b);
                assertThat(distance).as("symmetry").isEqualTo(Metric.EXTENDED.between(graph, b, a));
                for (int via = 0; via < graph.size(); via++) {
                    assertThat(distance)
                            .as("triangle inequality")
                            .isLessThanOrEqualTo(all.between(a, via) + all.between(via, b) + ROUNDING);
                }
            }
        }
    }

    @Test
    void nodesInDifferentComponentsAreTheNumberOfNodesPlusOneApart() {
        Graph graph = Graphs.of(List.of(Graphs.edge(0, 1), Graphs.edge(2, 3), Graphs.edge(3, 4)));
        assertThat(Metric.EXTENDED.between(graph, 0, 4)).isEqualTo(6);
        assertThat(Metric.EXTENDED.between(graph, 0, 1)).isEqualTo(1);
    }

    /** A long path is scanned by rows of hops, and a large small world is shared among threads. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void allPairsOfALargeGraphAgreeWithSinglePairs(boolean shortcuts) {
        int nodes = shortcuts ? 700 : 400;
        List<Pair> edges = new ArrayList<>(Graphs.path(nodes));
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; shortcuts && i < nodes; i++) {
            edges.add(Graphs.edge(i, random.nextInt(nodes)));
        }
        Graph graph = Graphs.of(edges);
        Distances all = Metric.EXTENDED.allPairs(graph);
        for (int a = 0; a < nodes; a++) {
            int b = random.nextInt(nodes);
            assertThat(all.between(a, b)).isEqualTo(Metric.EXTENDED.between(graph, a, b));
        }
    }

    @Test
    void anEdgeBetweenTwoCliquesLooksSpuriousAndAGapInOneLooksMissing() {
        List<Pair> edges = new ArrayList<>(Graphs.clique(0, 5));
        edges.addAll(Graphs.clique(5, 10));
        edges.add(Graphs.edge(4, 5));
        edges.remove(Graphs.edge(7, 9));
        Graph graph = Graphs.of(edges);
        Distances all = Metric.EXTENDED.allPairs(graph);

        assertThat(EdgeRanking.spurious(graph, all, 1))
                .containsExactly(new EdgeRanking.Candidate(4, 5, all.between(4, 5)));
        assertThat(EdgeRanking.missing(graph, all, 1))
                .containsExactly(new EdgeRanking.Candidate(7, 9, all.between(7, 9)));
        assertThat(EdgeRanking.spurious(graph, all, 99))
                .hasSize(20)
                .isSortedAccordingTo(Comparator.comparingDouble(edge -> -edge.distance()));
        assertThat(EdgeRanking.missing(graph, all, 99))
                .hasSize(25)
                .isSortedAccordingTo(Comparator.comparingDouble(EdgeRanking.Candidate::distance))
                .startsWith(EdgeRanking.missing(graph, all, 6).toArray(EdgeRanking.Candidate[]::new));
    }

    private static double defined(Metric metric, List<BitSet> first, List<BitSet> second, int secondNode) {
        return switch (metric) {
            case EXTENDED ->
                IntStream.range(0, first.size())
                        .mapToDouble(k -> jaccard(first.get(k), second.get(k)))
                        .sum();
            case JACCARD -> jaccard(first.get(1), second.get(1));
            case GEODESIC ->
                IntStream.range(0, first.size())
                        .filter(k -> first.get(k).get(secondNode))
                        .asDoubleStream()
                        .findFirst()
                        .orElse(Double.POSITIVE_INFINITY);
        };
    }

    /** The nodes within k hops, for k from 0 to n. */
    private static List<BitSet> balls(Graph graph, int node) {
        List<BitSet> balls = new ArrayList<>();
        BitSet ball = new BitSet();
        ball.set(node);
        while (balls.size() <= graph.size()) {
            BitSet inner = (BitSet) ball.clone();
            balls.add(inner);
            inner.stream()
                    .flatMap(member -> Arrays.stream(graph.neighbours(member)))
                    .forEach(ball::set);
        }
        return balls;
    }

    private static double jaccard(BitSet first, BitSet second) {
        BitSet both = (BitSet) first.clone();
        both.and(second);
        BitSet either = (BitSet) first.clone();
        either.or(second);
        return 1 - (double) both.cardinality() / either.cardinality();
    }
}
