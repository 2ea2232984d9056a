package io.egoshift.core.segment;

/** The ways to place boundaries. */
public enum Search {
    /** Top-down, then improved by moving and exchanging boundaries. */
    POLISHED,
    /** The top-down heuristic of Zhong, Loukides, Conte and Pissis. */
    TOP_DOWN,
    /** Their dynamic programme. */
    EXACT
}
