package io.egoshift.core.segment;

import org.jspecify.annotations.Nullable;

/** The sets {@code [from, to)}. */
record Span(int from, int to) {
    static Span between(int one, int other) {
        return new Span(Math.min(one, other), Math.max(one, other));
    }

    /** The default would give many nearby runs one hash. */
    @Override
    public int hashCode() {
        return from * 0x9e3779b9 + to;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Span span && from == span.from && to == span.to;
    }

    int length() {
        return to - from;
    }
}
