package io.egoshift.core.distance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DendrogramTest {
    static LongStream seeds() {
        return LongStream.range(0, 30);
    }

    @Test
    void completeLinkageCutsTheKarateClubIntoSix() {
        assertThat(new Dendrogram(Metric.EXTENDED.allPairs(Graphs.karateClub()), Linkage.COMPLETE).cut(6))
                .containsExactly(
                        new int[] {0, 1, 3, 7},
                        new int[] {2, 8, 9, 13, 19, 27, 28, 30, 31, 32, 33},
                        new int[] {4, 5, 6, 10, 11, 12, 17, 21},
                        new int[] {14, 15, 18, 20, 22, 23, 26, 29},
                        new int[] {16},
                        new int[] {24, 25});
    }

    /** This holds however equal distances are settled, and geodesic ones are nearly all equal to some other. */
    @ParameterizedTest
    @MethodSource("seeds")
    void eachCutJoinsTwoNearestClustersOfTheCutBefore(long seed) {
        Graph graph = Graphs.random(seed, 20);
        for (Metric metric : Metric.values()) {
            for (Linkage linkage : Linkage.values()) {
                Distances distances = metric.allPairs(graph);
                Dendrogram tree = new Dendrogram(metric.allPairs(graph), linkage);
                assertThat(tree.cut(graph.size())).hasSize(graph.size());
                for (int count = graph.size(); count > 1; count--) {
                    List<int[]> finer = tree.cut(count);
                    List<int[]> coarser = tree.cut(count - 1);
                    List<int[]> joined = finer.stream()
                            .filter(cluster -> coarser.stream().noneMatch(other -> Arrays.equals(cluster, other)))
                            .toList();
                    double least = finer.stream()
                            .flatMapToDouble(a -> finer.stream()
                                    .filter(b -> b[0] != a[0])
                                    .mapToDouble(b -> apart(a, b, distances, linkage)))
                            .min()
                            .orElseThrow();
                    assertThat(coarser).hasSize(count - 1);
                    assertThat(joined).hasSize(2);
                    assertThat(apart(joined.get(0), joined.get(1), distances, linkage))
                            .isEqualTo(least);
                }
            }
        }
    }

    private static double apart(int[] first, int[] second, Distances distances, Linkage linkage) {
        var all = Arrays.stream(first)
                .boxed()
                .flatMapToDouble(a -> Arrays.stream(second).mapToDouble(b -> distances.between(a, b)));
        return (linkage == Linkage.SINGLE ? all.min() : all.max()).orElseThrow();
    }
}
