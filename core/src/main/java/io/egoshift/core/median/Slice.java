package io.egoshift.core.median;

import java.util.Arrays;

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

    Slice(int[] sizes, int mostClasses, int mostRuns) {
        this.sizes = sizes;
        ids = new int[mostClasses];
        classSizes = new int[mostClasses];
        firstRun = new int[mostClasses + 1];
        starts = new int[mostRuns];
        ends = new int[mostRuns];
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
        int firstClass = firstClassEndingAfter(from);
        int mostClasses = 0;
        int mostRuns = 0;
        for (int group = firstClass; group < classes; group++) {
            if (starts[firstRun[group]] < to) {
                mostClasses++;
                mostRuns += Math.min(firstRun[group + 1] - firstRun[group], (to - from + 1) / 2);
            }
        }
        Slice part = new Slice(Arrays.copyOfRange(sizes, from, to), mostClasses, mostRuns);
        for (int group = firstClass, written = 0; mostClasses > 0; group++) {
            if (starts[firstRun[group]] < to) {
                mostClasses--;
                for (int run = firstRunEndingAfter(group, from); run < firstRun[group + 1] && starts[run] < to; run++) {
                    part.starts[written] = Math.max(starts[run] - from, 0);
                    part.ends[written++] = Math.min(ends[run], to) - from;
                }
                if (written > part.runs()) {
                    part.addClass(ids[group], classSizes[group], written - part.runs());
                }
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
