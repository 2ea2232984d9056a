package io.egoshift.core.median;

import io.egoshift.core.graph.IntList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The classes that occur in some consecutive sets, each as its runs of presence, with the sets numbered from 0. A sum
 * over a class's sets is then a difference of prefix sums for each run. Not changed once it is filled.
 */
final class Slice {
    final int[] sizes;
    /** In a whole sequence's slice, classes are in the order of their last runs' ends. */
    int classes;
    /** Each class's number in the whole sequence. */
    final int[] ids;

    final int[] classSizes;
    /** A class has the runs from its own first to the next class's, in ascending order. */
    final int[] firstRun;

    final int[] starts;
    final int[] ends;
    private volatile int @Nullable [] nextEarlier;

    Slice(int[] sizes, int classCount, int runCount) {
        this.sizes = sizes;
        ids = new int[classCount];
        classSizes = new int[classCount];
        firstRun = new int[classCount + 1];
        starts = new int[runCount];
        ends = new int[runCount];
    }

    /** Returns where the class's runs are to be written. */
    int addClass(int id, int size, int runs) {
        ids[classes] = id;
        classSizes[classes] = size;
        firstRun[classes + 1] = firstRun[classes] + runs;
        return firstRun[classes++];
    }

    int length() {
        return sizes.length;
    }

    int runs() {
        return firstRun[classes];
    }

    /** The number of distinct elements. */
    int elements() {
        return Arrays.stream(classSizes, 0, classes).sum();
    }

    /** The sets {@code [from, to)} of a whole sequence's slice. */
    Slice part(int from, int to) {
        if (to - from == length()) {
            return this;
        }
        // Each class that occurs in the part, with the first and the end of its runs there.
        IntList found = new IntList();
        int runs = 0;
        int[] nextEarlier = nextEarlier();
        for (int group = firstClassEndingAfter(from); group < classes; ) {
            if (starts[firstRun[group]] >= to) {
                group = nextEarlier[group];
                continue;
            }
            int first = firstRunEndingAfter(group, from);
            int end = first;
            while (end < firstRun[group + 1] && starts[end] < to) {
                end++;
            }
            if (end > first) {
                found.add(group);
                found.add(first);
                found.add(end);
                runs += end - first;
            }
            group++;
        }
        Slice part = new Slice(Arrays.copyOfRange(sizes, from, to), found.size() / 3, runs);
        for (int i = 0; i < found.size(); i += 3) {
            int group = found.get(i);
            int written = part.addClass(ids[group], classSizes[group], found.get(i + 2) - found.get(i + 1));
            for (int run = found.get(i + 1); run < found.get(i + 2); run++) {
                part.starts[written] = Math.max(starts[run] - from, 0);
                part.ends[written++] = Math.min(ends[run], to) - from;
            }
        }
        return part;
    }

    /** The sum of a weight over the sets that hold a class, given the weight's prefix sums. */
    double sum(int group, double[] prefix) {
        double sum = 0;
        for (int run = firstRun[group]; run < firstRun[group + 1]; run++) {
            sum += prefix[ends[run]] - prefix[starts[run]];
        }
        return sum;
    }

    boolean holds(int set, int group) {
        int run = firstRunEndingAfter(group, set);
        return run < firstRun[group + 1] && starts[run] <= set;
    }

    /** For each class, the next one that starts earlier. Only a slice that is cut into parts needs it. */
    private int[] nextEarlier() {
        int[] next = nextEarlier;
        if (next == null) {
            next = new int[classes];
            for (int group = classes - 1; group >= 0; group--) {
                int other = group + 1;
                while (other < classes && starts[firstRun[other]] >= starts[firstRun[group]]) {
                    other = next[other];
                }
                next[group] = other;
            }
            nextEarlier = next;
        }
        return next;
    }

    private int firstRunEndingAfter(int group, int set) {
        if (ends[firstRun[group]] > set) {
            return firstRun[group];
        }
        int found = Arrays.binarySearch(ends, firstRun[group], firstRun[group + 1], set);
        return found >= 0 ? found + 1 : -found - 1;
    }

    private int firstClassEndingAfter(int set) {
        int low = 0;
        int high = classes;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (ends[firstRun[middle + 1] - 1] > set) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }
}
