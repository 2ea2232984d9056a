package io.egoshift.core.median;

import java.util.Arrays;
import java.util.BitSet;

/**
 * A sequence of sets of the elements {@code 0 .. universe - 1}, grouped into classes.
 *
 * <p>A class holds the elements that occur in exactly the same sets. Every optimal median takes a class whole or not
 * at all, and there are often far fewer classes than elements. Built in time linear in the input. Immutable.
 */
public final class SetSequence {
    private final int[][] sets;
    private final Slice whole;
    /** Each class's elements, as a linked list in ascending order that ends with -1. */
    private final int[] firstMember;

    private final int[] nextMember;

    /** Takes over the arrays. Each set lists distinct elements, in any order. */
    public SetSequence(int universe, int[][] sets) {
        this.sets = sets;
        Refinement refinement = new Refinement(universe, sets);
        whole = refinement.slice();
        firstMember = new int[whole.classes];
        Arrays.fill(firstMember, -1);
        nextMember = new int[universe];
        for (int element = universe - 1; element >= 0; element--) {
            int group = refinement.classOf(element);
            if (group >= 0) {
                nextMember[element] = firstMember[group];
                firstMember[group] = element;
            }
        }
    }

    public int length() {
        return sets.length;
    }

    public int size(int set) {
        return sets[set].length;
    }

    /** The number of classes. An element that no set holds is in none. */
    public int classes() {
        return whole.classes;
    }

    public int classSize(int group) {
        return whole.classSizes[group];
    }

    /** The sets that hold a class. */
    public BitSet setsOf(int group) {
        BitSet holders = new BitSet();
        for (int run = whole.firstRun[group]; run < whole.firstRun[group + 1]; run++) {
            holders.set(whole.starts[run], whole.ends[run]);
        }
        return holders;
    }

    /** The sets {@code [from, to)} as a sequence of their own, in which classes that differ only elsewhere are one. */
    public SetSequence range(int from, int to) {
        checkRange(from, to);
        return to - from == length() ? this : new SetSequence(nextMember.length, Arrays.copyOfRange(sets, from, to));
    }

    /** The summary of the whole sequence that holds just these classes. */
    public Summary summaryOf(BitSet classes) {
        Candidate candidate = new Candidate(whole);
        classes.stream().forEach(candidate::flip);
        return summaryOf(candidate);
    }

    Slice slice(int from, int to) {
        checkRange(from, to);
        return whole.part(from, to);
    }

    int firstMember(int group) {
        return firstMember[group];
    }

    /** The next higher element of the same class, or -1. */
    int nextMember(int element) {
        return nextMember[element];
    }

    Summary summaryOf(Candidate candidate) {
        Slice slice = candidate.slice;
        long[] words = new long[(nextMember.length + 63) >> 6];
        for (int group = 0; group < slice.classes; group++) {
            for (int member = firstMember[slice.ids[group]], left = candidate.taken[group]; left > 0; left--) {
                words[member >> 6] |= 1L << member;
                member = nextMember[member];
            }
        }
        int[] elements = new int[candidate.size];
        for (int word = 0, count = 0; count < elements.length; word++) {
            for (long bits = words[word]; bits != 0; bits &= bits - 1) {
                elements[count++] = word << 6 | Long.numberOfTrailingZeros(bits);
            }
        }
        return new Summary(elements, candidate.error());
    }

    private void checkRange(int from, int to) {
        if (from < 0 || to <= from || to > length()) {
            throw new IllegalArgumentException("[%d, %d) is not a run of %d sets".formatted(from, to, length()));
        }
    }
}
