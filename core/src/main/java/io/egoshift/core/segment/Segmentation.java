package io.egoshift.core.segment;

import io.egoshift.core.median.Summary;
import java.util.List;

/** A sequence cut into consecutive parts, each with its summary. */
public record Segmentation(List<Part> parts) {
    /** The sets {@code [from, to)} and their summary. */
    public record Part(int from, int to, Summary summary) {}

    /** The summed Jaccard distance from each set to its part's summary. */
    public double error() {
        return parts.stream().mapToDouble(part -> part.summary().error()).sum();
    }
}
