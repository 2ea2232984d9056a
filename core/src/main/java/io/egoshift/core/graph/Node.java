package io.egoshift.core.graph;

import org.jspecify.annotations.Nullable;

/** A node's id with its hash. Nodes sort by hash, so any prefix of a sorted list is a fair, repeatable sample. */
public final class Node implements Comparable<Node> {
    private final String id;
    private final long hash;

    public Node(String id) {
        this.id = id;
        this.hash = Hashes.of(id);
    }

    public String id() {
        return id;
    }

    public long hash() {
        return hash;
    }

    @Override
    public int compareTo(Node other) {
        return hash != other.hash ? Long.compare(hash, other.hash) : id.compareTo(other.id);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other || (other instanceof Node node && hash == node.hash && id.equals(node.id));
    }

    @Override
    public int hashCode() {
        return (int) hash;
    }

    @Override
    public String toString() {
        return id;
    }
}
