package io.egoshift.core.median;

import java.util.BitSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A sequence of sets of the elements {@code 0 .. universe - 1}, grouped into classes.
 *
 * <p>A class holds the elements that occur in exactly the same sets. Every optimal median takes a class whole or not
 * at all, and there are far fewer classes than elements. Immutable.
 */
public final class SetSequence {
    private final int[] sizes;
    private final int[] classOf;
    private final int[] classSizes;
    private final int[][] classesOfSet;

    /** Each set lists distinct elements, in any order. */
    public SetSequence(int universe, int[][] sets) {
        sizes = Stream.of(sets).mapToInt(set -> set.length).toArray();
        classOf = new int[universe];
        // Partition refinement: each set moves its elements out of their class into a new one.
        int[] successor = new int[IntStream.of(sizes).sum() + 1];
        int labels = 1;
        for (int[] set : sets) {
            int firstNew = labels;
            for (int element : set) {
                if (successor[classOf[element]] < firstNew) {
                    successor[classOf[element]] = labels++;
                }
                classOf[element] = successor[classOf[element]];
            }
        }
        int[] number = new int[labels];
        int classes = 0;
        for (int element = 0; element < universe; element++) {
            if (number[classOf[element]] == 0) {
                number[classOf[element]] = ++classes;
            }
            classOf[element] = number[classOf[element]] - 1;
        }
        classSizes = new int[classes];
        for (int group : classOf) {
            classSizes[group]++;
        }
        classesOfSet = Stream.of(sets)
                .map(set -> IntStream.of(set)
                        .map(element -> classOf[element])
                        .distinct()
                        .toArray())
                .toArray(int[][]::new);
    }

    public int length() {
        return sizes.length;
    }

    int size(int set) {
        return sizes[set];
    }

    int classes() {
        return classSizes.length;
    }

    int classSize(int group) {
        return classSizes[group];
    }

    int[] classesOf(int set) {
        return classesOfSet[set];
    }

    int[] elementsOf(BitSet classes) {
        return IntStream.range(0, classOf.length)
                .filter(element -> classes.get(classOf[element]))
                .toArray();
    }
}
