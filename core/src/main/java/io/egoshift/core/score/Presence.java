package io.egoshift.core.score;

import java.util.Arrays;

/** Says which of up to 64 snapshots hold each key. Keys ascend, and bit 0 stands for the oldest snapshot. */
final class Presence {
    private static final long[] NONE = {};

    private long[] keys = NONE;
    private long[] snapshots = NONE;
    private int size;

    int size() {
        return size;
    }

    long key(int index) {
        return keys[index];
    }

    /** The bit set of the snapshots that hold a key. */
    long snapshots(int index) {
        return snapshots[index];
    }

    /** The indexes of the keys that occur more than once, and then -1. Listing them first saves a branch that is a coin toss. */
    int[] recurring() {
        int[] indexes = new int[size + 1];
        int count = 0;
        for (int i = 0; i < size; i++) {
            indexes[count] = i;
            count += (1 - Long.bitCount(snapshots[i])) >>> 31;
        }
        indexes[count] = -1;
        return indexes;
    }

    /** The index of the first key that is no lower than the given one. There must be such a key. */
    int ceiling(long key) {
        // Without a branch, which would be a coin toss. Keys are hashes, so their difference cannot overflow.
        int first = 0;
        for (int left = size; left > 1; left -= left >> 1) {
            first += (left >> 1) & (int) ((keys[first + (left >> 1) - 1] - key) >> 63);
        }
        return first;
    }

    /** Records a snapshot's keys: the first {@code count} of an array, in which they ascend. */
    void add(int snapshot, long[] added, int count) {
        int top = size + count;
        if (top > keys.length) {
            keys = Arrays.copyOf(keys, top * 5 / 4);
            snapshots = Arrays.copyOf(snapshots, keys.length);
        }
        // Merges in place from the top, then closes the gap that returning keys leave.
        int old = size - 1;
        int free = top;
        for (int i = count - 1; i >= 0; i--) {
            for (; old >= 0 && keys[old] > added[i]; old--) {
                keys[--free] = keys[old];
                snapshots[free] = snapshots[old];
            }
            long seen = old >= 0 && keys[old] == added[i] ? snapshots[old--] : 0;
            keys[--free] = added[i];
            snapshots[free] = seen | (1L << snapshot);
        }
        System.arraycopy(keys, free, keys, old + 1, top - free);
        System.arraycopy(snapshots, free, snapshots, old + 1, top - free);
        size = old + 1 + top - free;
    }

    void dropOldest(int count) {
        int kept = 0;
        for (int i = 0; i < size; i++) {
            keys[kept] = keys[i];
            snapshots[kept] = withoutOldest(snapshots[i], count);
            kept += snapshots[kept] != 0 ? 1 : 0;
        }
        size = kept;
    }

    static long withoutOldest(long snapshots, int count) {
        return count == Long.SIZE ? 0 : snapshots >>> count;
    }
}
