package io.egoshift.core.graph;

/** One interaction, at a time in Unix milliseconds. */
public record Edge(String source, String target, long time) {
    public boolean isSelfLoop() {
        return source.equals(target);
    }
}
