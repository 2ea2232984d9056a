package io.egoshift.core.graph;

/** An undirected edge, with its ids in text order. */
public record Pair(String first, String second) implements Comparable<Pair> {
    public Pair {
        if (first.compareTo(second) > 0) {
            String smaller = second;
            second = first;
            first = smaller;
        }
    }

    public boolean touches(String id) {
        return first.equals(id) || second.equals(id);
    }

    @Override
    public int compareTo(Pair other) {
        int order = first.compareTo(other.first);
        return order != 0 ? order : second.compareTo(other.second);
    }
}
