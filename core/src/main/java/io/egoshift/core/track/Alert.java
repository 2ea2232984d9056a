package io.egoshift.core.track;

import io.egoshift.core.graph.Node;

/**
 * A new boundary. Times are Unix milliseconds.
 *
 * @param at the start of the new segment's first window
 * @param detectedAt the end of the window that confirmed it
 */
public record Alert(Node ego, long at, long detectedAt, double score, Explanation explanation) {}
