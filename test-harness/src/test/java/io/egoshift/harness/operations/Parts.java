package io.egoshift.harness.operations;

import io.egoshift.core.graph.Edge;
import java.util.List;
import java.util.stream.IntStream;

/** Cuts a stream into parts, to be sent between faults. */
final class Parts {
    private Parts() {}

    static List<List<Edge>> of(List<Edge> edges, int count) {
        return IntStream.range(0, count)
                .mapToObj(part -> edges.subList(part * edges.size() / count, (part + 1) * edges.size() / count))
                .toList();
    }
}
