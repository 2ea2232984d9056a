package io.egoshift.core.assembly;

import io.egoshift.core.graph.IntList;
import io.egoshift.core.graph.Node;
import io.egoshift.core.graph.NodeIndex;

/** The undirected graph of one window, or of one cell of it. Nodes are numbered in their sort order. Immutable. */
public final class WindowGraph {
    private final long window;
    final Node[] nodes;
    /** Node v's neighbours stand in ascending order in {@code neighbours[starts[v] .. ends[v])}. */
    final int[] starts;

    final int[] ends;
    final int[] neighbours;

    /** Collects edges, in any order and with any repeats. */
    public static final class Builder {
        private final NodeIndex index = new NodeIndex();
        private final IntList endpoints = new IntList();

        /** Adds an edge between two different nodes. */
        public void add(Node source, Node target) {
            endpoints.add(index.add(source));
            endpoints.add(index.add(target));
        }

        public WindowGraph build(long window) {
            return new WindowGraph(window, index, endpoints);
        }
    }

    public long window() {
        return window;
    }

    /** The number of different edges. */
    public int edgeCount() {
        int endpoints = 0;
        for (int node = 0; node < nodes.length; node++) {
            endpoints += ends[node] - starts[node];
        }
        return endpoints / 2;
    }

    private WindowGraph(long window, NodeIndex index, IntList endpoints) {
        this.window = window;
        int[] order = index.order();
        nodes = new Node[order.length];
        int[] rank = new int[nodes.length];
        for (int node = 0; node < nodes.length; node++) {
            nodes[node] = index.get(order[node]);
            rank[order[node]] = node;
        }
        starts = new int[nodes.length + 1];
        for (int i = 0; i < endpoints.size(); i++) {
            starts[rank[endpoints.get(i)] + 1]++;
        }
        for (int node = 0; node < nodes.length; node++) {
            starts[node + 1] += starts[node];
        }

        int[] unsorted = new int[endpoints.size()];
        int[] next = starts.clone();
        for (int i = 0; i < endpoints.size(); i++) {
            unsorted[next[rank[endpoints.get(i)]]++] = rank[endpoints.get(i ^ 1)];
        }
        // Transposing a symmetric matrix sorts its rows, which brings repeats together.
        neighbours = new int[unsorted.length];
        ends = starts.clone();
        for (int node = 0; node < nodes.length; node++) {
            for (int i = starts[node]; i < starts[node + 1]; i++) {
                int other = unsorted[i];
                if (ends[other] == starts[other] || neighbours[ends[other] - 1] != node) {
                    neighbours[ends[other]++] = node;
                }
            }
        }
    }
}
