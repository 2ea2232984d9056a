package io.egoshift.core.distance;

/** How far apart two clusters are. */
public enum Linkage {
    /** As far as their nearest two nodes. */
    SINGLE,
    /** As far as their farthest two nodes. */
    COMPLETE;

    double of(double first, double second) {
        return (first < second) == (this == SINGLE) ? first : second;
    }
}
