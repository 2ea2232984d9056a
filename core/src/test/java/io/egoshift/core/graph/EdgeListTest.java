package io.egoshift.core.graph;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EdgeListTest {
    @ParameterizedTest(name = "span {0}")
    @ValueSource(longs = {1, 50, 1L << 33, Long.MAX_VALUE / 2})
    void timeOrderIsThatOfAStableSort(long span) {
        Random random = new Random(span);
        List<Edge> edges = IntStream.range(0, 3000)
                .mapToObj(i -> new Edge("a" + i, "b" + random.nextInt(9), random.nextLong(-span, span)))
                .toList();
        EdgeList list = new EdgeList();
        edges.forEach(edge -> list.add(edge.source(), edge.target(), edge.time()));
        assertThat(list.inTimeOrder().toList())
                .isEqualTo(edges.stream()
                        .sorted(Comparator.comparingLong(Edge::time))
                        .toList());
    }
}
