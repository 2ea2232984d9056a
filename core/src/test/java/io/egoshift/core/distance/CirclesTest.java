package io.egoshift.core.distance;

import static io.egoshift.core.distance.Graphs.clique;
import static io.egoshift.core.distance.Graphs.edge;
import static io.egoshift.core.distance.Graphs.ids;
import static org.assertj.core.api.Assertions.assertThat;

import io.egoshift.core.graph.Pair;
import io.egoshift.core.graph.Snapshot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CirclesTest {
    private final List<Pair> edges = new ArrayList<>();

    @Test
    void theEgoHoldsNobodyTogether() {
        edges.addAll(clique(0, 2));
        edges.addAll(clique(2, 5));
        ids(0, 8).forEach(alter -> edges.add(new Pair("ego", alter)));
        assertThat(Circles.of("ego", edges)).containsExactly(ids(2, 5), ids(0, 2));
        assertThat(Circles.of("ego", List.of())).isEmpty();
    }

    @Test
    void aSmallCircleStaysApartFromALargeOneThatItTouches() {
        edges.addAll(clique(0, 4));
        edges.addAll(clique(4, 24));
        edges.add(edge(3, 4));
        assertThat(Circles.of("ego", edges)).containsExactly(ids(4, 24), ids(0, 4));
    }

    @Test
    void someoneWhoKnowsEverybodyDoesNotMergeTwoCircles() {
        edges.addAll(clique(0, 8));
        edges.addAll(clique(8, 16));
        ids(0, 16).forEach(alter -> edges.add(new Pair("spouse", alter)));
        assertThat(Circles.of("ego", edges))
                .map(circle ->
                        circle.stream().filter(id -> !id.equals("spouse")).toList())
                .containsExactlyInAnyOrder(ids(0, 8), ids(8, 16));
    }

    @Test
    void aLooseGroupIsNotCutUp() {
        plant(1, 20, 0.5, 0);
        assertThat(Circles.of("ego", edges)).containsExactly(ids(0, 20));
    }

    @Test
    void aHubsAltersBeyondTheLimitGoWithTheirNeighbours() {
        int size = Circles.MOST_CLUSTERED / 2;
        plant(4, size, 0.4, 0.01);
        assertThat(Circles.of("ego", edges))
                .containsExactlyElementsOf(IntStream.range(0, 4)
                        .mapToObj(group -> ids(group * size, (group + 1) * size))
                        .toList());
    }

    @Test
    void theLongestChainThatASnapshotCanHoldLosesNobody() {
        assertThat(Circles.of("ego", Graphs.path(Snapshot.MOST_ALTERS)).stream()
                        .flatMap(List::stream)
                        .toList())
                .hasSize(Snapshot.MOST_ALTERS)
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 12, 40, 200})
    void theOrderOfTheEdgesDoesNotMatter(int groupSize) {
        plant(3, groupSize, 2.5 / groupSize, 0.5 / groupSize);
        List<List<String>> circles = Circles.of("ego", edges);
        Collections.shuffle(edges, new Random(1));
        assertThat(Circles.of("ego", edges)).isNotEmpty().isEqualTo(circles);
    }

    private void plant(int groups, int size, double inside, double across) {
        SplittableRandom random = new SplittableRandom(1);
        for (int a = 0; a < groups * size; a++) {
            for (int b = 0; b < a; b++) {
                if (random.nextDouble() < (a / size == b / size ? inside : across)) {
                    edges.add(edge(a, b));
                }
            }
        }
    }
}
