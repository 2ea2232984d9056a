package io.egoshift.core.segment;

import io.egoshift.core.InvalidInputException;

/** The ways to place boundaries. */
public enum Search {
    /** Top-down, then improved by moving and exchanging boundaries. */
    POLISHED,
    /** The top-down heuristic of Zhong, Loukides, Conte and Pissis. */
    TOP_DOWN,
    /** Their dynamic programme. */
    EXACT;

    /** Refuses a sequence that is too long for this search. */
    public void checkLength(int length, int k) {
        if (this == EXACT && k > 1 && length > ExactSearch.LONGEST) {
            throw new InvalidInputException("the exact search takes up to " + ExactSearch.LONGEST + " snapshots, not "
                    + length + ": use the polished search");
        }
    }
}
