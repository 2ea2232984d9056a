package io.egoshift.core.score;

import io.egoshift.core.graph.Cutoffs;
import io.egoshift.core.graph.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Up to 64 consecutive snapshots of one ego that do not overlap, indexed by alter as they arrive. */
public final class History {
    public static final int MOST_SNAPSHOTS = Long.SIZE;

    private final List<Snapshot> snapshots = new ArrayList<>();
    /** The distinct alters' hashes, ascending, and for each the bit set of the snapshots that hold it. */
    private long[] hashes = new long[4];

    private long[] presence = new long[4];
    private int alters;
    private long cappedSnapshots;

    public int size() {
        return snapshots.size();
    }

    public Snapshot get(int index) {
        return snapshots.get(index);
    }

    /** A copy of the snapshots {@code [from, to)}, each cut to the lowest cutoffs among them. */
    public List<Snapshot> range(int from, int to) {
        List<Snapshot> range = new ArrayList<>(snapshots.subList(from, to));
        if (cappedSnapshots != 0) {
            Cutoffs lowest = range.stream().map(Snapshot::cutoffs).reduce(Cutoffs.NONE, Cutoffs::lowest);
            range.replaceAll(snapshot -> snapshot.below(lowest));
        }
        return range;
    }

    /** This history with every snapshot cut to the lowest cutoffs, so that a hub that grows does not seem to change. */
    public History comparable() {
        if (cappedSnapshots == 0) {
            return this;
        }
        History sample = new History();
        range(0, size()).forEach(sample::add);
        return sample;
    }

    public void add(Snapshot snapshot) {
        long bit = 1L << snapshots.size();
        snapshots.add(snapshot);
        cappedSnapshots |= snapshot.isCapped() ? bit : 0;
        int count = snapshot.alterCount();
        if (alters + count > hashes.length) {
            hashes = Arrays.copyOf(hashes, (alters + count) * 5 / 4);
            presence = Arrays.copyOf(presence, hashes.length);
        }
        // Merges in place from the top, then closes the gap that returning alters leave.
        int old = alters - 1;
        int free = alters + count;
        for (int position = count - 1; position >= 0; position--) {
            long hash = snapshot.alter(position).hash();
            for (; old >= 0 && hashes[old] > hash; old--) {
                hashes[--free] = hashes[old];
                presence[free] = presence[old];
            }
            long seen = old >= 0 && hashes[old] == hash ? presence[old--] : 0;
            hashes[--free] = hash;
            presence[free] = seen | bit;
        }
        int merged = alters + count - free;
        System.arraycopy(hashes, free, hashes, old + 1, merged);
        System.arraycopy(presence, free, presence, old + 1, merged);
        alters = old + 1 + merged;
    }

    public void dropOldest(int count) {
        snapshots.subList(0, count).clear();
        cappedSnapshots = shift(cappedSnapshots, count);
        int kept = 0;
        for (int alter = 0; alter < alters; alter++) {
            hashes[kept] = hashes[alter];
            presence[kept] = shift(presence[alter], count);
            kept += presence[kept] != 0 ? 1 : 0;
        }
        alters = kept;
    }

    int distinctAlters() {
        return alters;
    }

    /** The bit set of the snapshots that hold an alter; bit 0 is the oldest. */
    long presence(int alter) {
        return presence[alter];
    }

    private static long shift(long bits, int count) {
        return count == Long.SIZE ? 0 : bits >>> count;
    }
}
