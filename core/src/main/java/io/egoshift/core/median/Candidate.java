package io.egoshift.core.median;

/** A would-be median of a slice, which knows its intersection with every set as it changes. */
final class Candidate {
    final Slice slice;
    /** How many elements of each class it holds: the lowest ones. */
    final int[] taken;
    /** By how much its intersection with each set exceeds that with the set before. */
    final int[] steps;

    int size;

    /** The empty set. */
    Candidate(Slice slice) {
        this.slice = slice;
        taken = new int[slice.classes];
        steps = new int[slice.length() + 1];
    }

    /** Takes more elements of a class, or with a negative count gives some back. */
    void take(int group, int count) {
        taken[group] += count;
        size += count;
        int run = slice.firstRun[group];
        do {
            steps[slice.starts[run]] += count;
            steps[slice.ends[run]] -= count;
        } while (++run < slice.firstRun[group + 1]);
    }

    /** Takes a class whole, or drops it if any of it is held. */
    void flip(int group) {
        take(group, taken[group] == 0 ? slice.classSizes[group] : -taken[group]);
    }

    void become(Candidate other) {
        System.arraycopy(other.taken, 0, taken, 0, taken.length);
        System.arraycopy(other.steps, 0, steps, 0, steps.length);
        size = other.size;
    }

    /** The summed Jaccard distance from the slice's sets. */
    double error() {
        double error = 0;
        for (int set = 0, shared = 0; set < slice.length(); set++) {
            shared += steps[set];
            int union = slice.sizes[set] + size - shared;
            error += union == 0 ? 0 : (double) (union - shared) / union;
        }
        return error;
    }
}
