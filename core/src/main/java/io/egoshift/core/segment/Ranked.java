package io.egoshift.core.segment;

/** A run, and by how much some step on it changes the error. The most helpful sorts first; of equals, the earliest. */
record Ranked(Span span, double change) implements Comparable<Ranked> {
    @Override
    public int compareTo(Ranked other) {
        int order = Long.compare(
                Math.round(change / SegmentCost.TOLERANCE), Math.round(other.change / SegmentCost.TOLERANCE));
        return order != 0 ? order : Integer.compare(span.from(), other.span.from());
    }
}
