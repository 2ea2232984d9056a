package io.egoshift.core.score;

import io.egoshift.core.graph.Snapshot;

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

    /** Counts the occurrences of ties that recur from a snapshot on. */
    int recurrencesFrom(int snapshot) {
        int total = 0;
        for (int tie = 0; tie < ties.size(); tie++) {
            int count = Long.bitCount(ties.snapshots(tie) >>> snapshot);
            total += count >= 2 ? count : 0;
        }
        return total;
    }

    /** Visits the ties that occur more than once, given the alters of the same snapshots. */
    void forEachRecurring(Presence alters, int snapshots, Visitor visitor) {
        long[] panels = panels(alters, snapshots);
        int from = 0;
        for (int tie = 0; tie < ties.size(); tie++) {
            long tied = ties.snapshots(tie);
            if (Long.bitCount(tied) >= 2) {
                while (half(alters.key(from)) < half(ties.key(tie))) {
                    from++;
                }
                int to = alters.ceiling((ties.key(tie) & ((1L << HALF) - 1)) << HALF);
                visitor.visit(tied, tied | (panels[from] & panels[to]));
            }
        }
    }

    private static long half(long hash) {
        return hash >>> HALF;
    }

    /** For each alter, the snapshots whose panel it is in. */
    private static long[] panels(Presence alters, int snapshots) {
        long[] panels = new long[alters.size()];
        int[] seated = new int[snapshots];
        long open = -1L >>> (Long.SIZE - snapshots);
        for (int alter = 0; alter < panels.length && open != 0; alter++) {
            panels[alter] = alters.snapshots(alter) & open;
            for (long rest = panels[alter]; rest != 0; rest &= rest - 1) {
                if (++seated[Long.numberOfTrailingZeros(rest)] == PANEL) {
                    open ^= Long.lowestOneBit(rest);
                }
            }
        }
        return panels;
    }
}
