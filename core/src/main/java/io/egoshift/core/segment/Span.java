package io.egoshift.core.segment;

/** The sets {@code [from, to)}. */
record Span(int from, int to) {
    static Span between(int one, int other) {
        return new Span(Math.min(one, other), Math.max(one, other));
    }

    int length() {
        return to - from;
    }
}
