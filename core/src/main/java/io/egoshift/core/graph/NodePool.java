package io.egoshift.core.graph;

import java.util.HashMap;
import java.util.Map;

/** Shares one node among repeats of an id. It saves memory only, so it starts afresh when full. Not thread-safe. */
public final class NodePool {
    private static final int CAPACITY = 1 << 19;

    private final Map<String, Node> nodes = new HashMap<>();

    public Node of(String id) {
        Node node = nodes.get(id);
        if (node == null) {
            if (nodes.size() == CAPACITY) {
                nodes.clear();
            }
            node = new Node(id);
            nodes.put(id, node);
        }
        return node;
    }
}
