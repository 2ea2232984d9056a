package io.egoshift.core.score;

import io.egoshift.core.graph.Snapshot;
import java.util.Arrays;

/** The ties among each snapshot's {@value #PANEL} alters of lowest hash, so that a dense ego costs no more than a small one. */
final class TieSample {
    static final int PANEL = 12;
    /** A tie's key is the upper halves of its alters' hashes, so keys ascend as a snapshot's ties do. */
    private static final int HALF = 31;

    private final Presence ties = new Presence();

    /** Takes a tie as two bit sets of snapshots: those that hold it, and those whose panel holds both its alters. */
    interface Visitor {
        void visit(long tied, long possible);
    }

    void add(int index, Snapshot snapshot) {
        long[] keys = new long[Math.min(snapshot.tieCount(), PANEL * (PANEL - 1) / 2)];
        int count = 0;
        for (int tie = 0; tie < snapshot.tieCount() && snapshot.tieFrom(tie) < PANEL; tie++) {
            if (snapshot.tieTo(tie) < PANEL) {
                long key = (half(snapshot.alter(snapshot.tieFrom(tie)).hash()) << HALF)
                        | half(snapshot.alter(snapshot.tieTo(tie)).hash());
                // Two alters can share half a hash. One of their ties then stays out of the sample.
                if (count == 0 || key > keys[count - 1]) {
                    keys[count++] = key;
                }
            }
        }
        ties.add(index, keys, count);
    }

    void dropOldest(int count) {
        ties.dropOldest(count);
    }

    /** Whether any tie occurs more than once from a snapshot on. */
    boolean recursFrom(int snapshot) {
        for (int tie = 0; tie < ties.size(); tie++) {
            if (Long.bitCount(ties.snapshots(tie) >>> snapshot) >= 2) {
                return true;
            }
        }
        return false;
    }

    /** Visits the ties that occur more than once, given the alters of the same snapshots. */
    void forEachRecurring(Presence alters, Visitor visitor) {
        long[] panels = panels(alters);
        int[] recurring = ties.recurring();
        for (int i = 0; recurring[i] >= 0; i++) {
            long key = ties.key(recurring[i]);
            long tied = ties.snapshots(recurring[i]);
            int from = alters.ceiling(half(key) << HALF);
            int to = alters.ceiling((key & ((1L << HALF) - 1)) << HALF);
            visitor.visit(tied, tied | (panels[from] & panels[to]));
        }
    }

    private static long half(long hash) {
        return hash >>> HALF;
    }

    /** For each alter, the snapshots whose panel it is in. */
    private static long[] panels(Presence alters) {
        long[] panels = new long[alters.size()];
        // Each snapshot has a counter of four bits, one in each word, which overflows as its last seat is taken.
        long[] seated = new long[4];
        Arrays.setAll(seated, bit -> -((16 - PANEL) >> bit & 1));
        long open = -1;
        for (int alter = 0; alter < panels.length; alter++) {
            panels[alter] = alters.snapshots(alter) & open;
            long carry = panels[alter];
            for (int bit = 0; bit < 4; bit++) {
                seated[bit] ^= carry;
                carry &= ~seated[bit];
            }
            open ^= carry;
        }
        return panels;
    }
}
