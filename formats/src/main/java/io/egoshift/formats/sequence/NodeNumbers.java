package io.egoshift.formats.sequence;

import io.egoshift.core.graph.Node;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Numbers a file's node ids. */
final class NodeNumbers {
    private final Map<String, Integer> numbers = new HashMap<>();

    int of(String id) {
        return numbers.computeIfAbsent(id, first -> numbers.size());
    }

    /** Rewrites the edges, so that the order in which a file lists them decides no tie. Returns the nodes by number. */
    Node[] renumberInTextOrder(Collection<List<Row>> sequences) {
        Node[] nodes = numbers.keySet().stream().sorted().map(Node::new).toArray(Node[]::new);
        int[] renumbered = new int[nodes.length];
        for (int rank = 0; rank < nodes.length; rank++) {
            renumbered[of(nodes[rank].id())] = rank;
        }
        for (List<Row> rows : sequences) {
            for (Row row : rows) {
                long[] edges = row.edges();
                Arrays.setAll(edges, i -> Row.edge(renumbered[Row.lower(edges[i])], renumbered[Row.higher(edges[i])]));
            }
        }
        return nodes;
    }
}
