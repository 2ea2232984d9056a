package io.egoshift.core.distance;

import io.egoshift.core.graph.EdgeList;
import io.egoshift.core.graph.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * An undirected graph with no loops and no repeated edges. Immutable.
 *
 * <p>Nodes are numbered in the order of their ids, whole numbers first and by size. Equal distances are settled by
 * these numbers, so no result depends on the order in which the edges came.
 */
public final class Graph {
    static final int UNREACHABLE = Integer.MAX_VALUE;

    private static final Comparator<String> ID_ORDER =
            Comparator.comparingInt(Graph::digits).thenComparing(Comparator.naturalOrder());

    private final String[] ids;
    private final int[][] neighbours;

    private Graph(String[] ids, int[][] neighbours) {
        this.ids = ids;
        this.neighbours = neighbours;
    }

    public static Graph of(EdgeList edges) {
        Builder graph = new Builder();
        for (int i = 0; i < edges.size(); i++) {
            graph.add(edges.source(i).id(), edges.target(i).id());
        }
        return graph.build();
    }

    /** Collects edges, in any order and direction, with any repeats. */
    public static final class Builder {
        private final Map<String, Integer> numbers = new HashMap<>();
        private final IntList ends = new IntList();

        public void add(String source, String target) {
            if (!source.equals(target)) {
                ends.add(number(source));
                ends.add(number(target));
            }
        }

        public Graph build() {
            String[] ids = numbers.keySet().toArray(new String[0]);
            Arrays.sort(ids, ID_ORDER);
            int[] nodeOf = new int[ids.length];
            for (int node = 0; node < ids.length; node++) {
                nodeOf[number(ids[node])] = node;
            }
            int[] degrees = new int[ids.length];
            for (int end = 0; end < ends.size(); end++) {
                degrees[nodeOf[ends.get(end)]]++;
            }
            int[][] neighbours = new int[ids.length][];
            Arrays.setAll(neighbours, node -> new int[degrees[node]]);
            for (int end = 0; end < ends.size(); end++) {
                int node = nodeOf[ends.get(end)];
                neighbours[node][--degrees[node]] = nodeOf[ends.get(end ^ 1)];
            }
            int[] lastSeenFrom = new int[ids.length];
            Arrays.fill(lastSeenFrom, -1);
            Arrays.setAll(neighbours, node -> withoutRepeats(node, neighbours[node], lastSeenFrom));
            return new Graph(ids, neighbours);
        }

        private int number(String id) {
            Integer known = numbers.get(id);
            if (known != null) {
                return known;
            }
            numbers.put(id, numbers.size());
            return numbers.size() - 1;
        }

        private static int[] withoutRepeats(int node, int[] others, int[] lastSeenFrom) {
            int kept = 0;
            for (int other : others) {
                if (lastSeenFrom[other] != node) {
                    lastSeenFrom[other] = node;
                    others[kept++] = other;
                }
            }
            return kept == others.length ? others : Arrays.copyOf(others, kept);
        }
    }

    public int size() {
        return ids.length;
    }

    public int edgeCount() {
        int ends = 0;
        for (int[] others : neighbours) {
            ends += others.length;
        }
        return ends / 2;
    }

    public String id(int node) {
        return ids[node];
    }

    public List<String> ids(int[] nodes) {
        String[] named = new String[nodes.length];
        Arrays.setAll(named, i -> ids[nodes[i]]);
        return List.of(named);
    }

    /** The node's number, or a negative one if the graph has no such node. */
    public int find(String id) {
        return Arrays.binarySearch(ids, id, ID_ORDER);
    }

    /** In no particular order. Not to be changed. */
    int[] neighbours(int node) {
        return neighbours[node];
    }

    /** The geodesic distance to every node, or {@link #UNREACHABLE}. */
    int[] hopsFrom(int source) {
        int[] hops = new int[size()];
        Arrays.fill(hops, UNREACHABLE);
        search(source, hops, new int[size()]);
        return hops;
    }

    /** The connected components, each in ascending order, by their first node. */
    List<int[]> components() {
        int[] hops = new int[size()];
        Arrays.fill(hops, UNREACHABLE);
        int[] queue = new int[size()];
        List<int[]> components = new ArrayList<>();
        for (int node = 0; node < size(); node++) {
            if (hops[node] == UNREACHABLE) {
                int[] component = Arrays.copyOf(queue, search(node, hops, queue));
                Arrays.sort(component);
                components.add(component);
            }
        }
        return components;
    }

    /** The graph among some nodes, which are given in ascending order and numbered by their positions. */
    Graph among(int[] nodes) {
        if (nodes.length == size()) {
            return this;
        }
        String[] keptIds = new String[nodes.length];
        int[][] kept = new int[nodes.length][];
        IntList others = new IntList();
        for (int i = 0; i < nodes.length; i++) {
            others.clear();
            for (int other : neighbours[nodes[i]]) {
                int position = Arrays.binarySearch(nodes, other);
                if (position >= 0) {
                    others.add(position);
                }
            }
            keptIds[i] = ids[nodes[i]];
            kept[i] = others.toArray();
        }
        return new Graph(keptIds, kept);
    }

    /** Searches breadth first, and returns how many nodes it has left in the queue. */
    private int search(int source, int[] hops, int[] queue) {
        hops[source] = 0;
        queue[0] = source;
        int reached = 1;
        for (int next = 0; next < reached && reached < queue.length; next++) {
            int node = queue[next];
            for (int other : neighbours[node]) {
                if (hops[other] == UNREACHABLE) {
                    hops[other] = hops[node] + 1;
                    queue[reached++] = other;
                }
            }
        }
        return reached;
    }

    /** The length of a whole number, and more than any for other text. */
    private static int digits(String id) {
        for (int i = 0; i < id.length(); i++) {
            if (id.charAt(i) < '0' || id.charAt(i) > '9') {
                return Integer.MAX_VALUE;
            }
        }
        return id.length();
    }
}
