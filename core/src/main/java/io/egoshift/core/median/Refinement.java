package io.egoshift.core.median;

import java.util.Arrays;

/**
 * Finds the classes by partition refinement, in one pass: each set moves its elements from their label to a new one.
 * A label thus stands for a history of presence, and remembers the last run of that history.
 */
final class Refinement {
    private final int[] sizes;
    private final int[] labelOf;
    private final int[] classOfLabel;
    /** Label 0 is for elements not yet seen. */
    private int labels = 1;

    private int[] successor = new int[1];
    private int[] runStart = new int[1];
    private int[] runEnd = {-1};
    private int[] runCount = new int[1];
    /** The label with which the run before ended. */
    private int[] earlier = new int[1];

    Refinement(int universe, int[][] sets) {
        sizes = new int[sets.length];
        labelOf = new int[universe];
        for (int set = 0; set < sets.length; set++) {
            sizes[set] = sets[set].length;
            refine(set, sets[set]);
        }
        classOfLabel = new int[labels];
    }

    private void refine(int set, int[] elements) {
        reserve(labels + Math.min(labels, elements.length));
        int firstNew = labels;
        for (int element : elements) {
            int label = labelOf[element];
            if (successor[label] < firstNew) {
                int next = labels++;
                boolean continues = runEnd[label] == set;
                runStart[next] = continues ? runStart[label] : set;
                runEnd[next] = set + 1;
                runCount[next] = runCount[label] + (continues ? 0 : 1);
                earlier[next] = continues ? earlier[label] : label;
                successor[label] = next;
            }
            labelOf[element] = successor[label];
        }
    }

    private void reserve(int needed) {
        if (needed > successor.length) {
            int capacity = Math.max(64, 2 * needed);
            successor = Arrays.copyOf(successor, capacity);
            runStart = Arrays.copyOf(runStart, capacity);
            runEnd = Arrays.copyOf(runEnd, capacity);
            runCount = Arrays.copyOf(runCount, capacity);
            earlier = Arrays.copyOf(earlier, capacity);
        }
    }

    /** Makes a class of each label that still has elements. Call it once, before {@link #classOf}. */
    Slice slice() {
        int[] members = new int[labels];
        for (int label : labelOf) {
            members[label]++;
        }
        int classes = 0;
        int runs = 0;
        for (int label = 1; label < labels; label++) {
            int used = Math.min(members[label], 1);
            classes += used;
            runs += used * runCount[label];
        }
        Slice slice = new Slice(sizes, classes, runs);
        classOfLabel[0] = -1;
        for (int label = 1; label < labels; label++) {
            if (members[label] > 0) {
                classOfLabel[label] = slice.classes;
                int run = slice.addClass(slice.classes, members[label], runCount[label]) + runCount[label];
                for (int past = label; past != 0; past = earlier[past]) {
                    slice.starts[--run] = runStart[past];
                    slice.ends[run] = runEnd[past];
                }
            }
        }
        return slice;
    }

    /** The element's class, or -1 if no set holds it. */
    int classOf(int element) {
        return classOfLabel[labelOf[element]];
    }
}
