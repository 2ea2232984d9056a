package io.egoshift.backtest.trail;

import java.util.Arrays;

/** An ego's latest scores, packed, since every ego has one. */
public final class ScoreLog {
    private static final double[] EMPTY = {};
    private final int capacity;
    /** A ring of pairs: a window, then its score. */
    private double[] ring = EMPTY;

    private long added;

    public ScoreLog(int capacity) {
        this.capacity = capacity;
    }

    public void add(long window, double score) {
        int slot = (int) (added++ % capacity) * 2;
        if (slot == ring.length) {
            ring = Arrays.copyOf(ring, Math.min(2 * capacity, 2 * slot + 8));
        }
        ring[slot] = (double) window;
        ring[slot + 1] = score;
    }

    void copyTo(Trail trail) {
        for (long i = Math.max(0, added - capacity); i < added; i++) {
            int slot = (int) (i % capacity) * 2;
            trail.score((long) ring[slot], ring[slot + 1]);
        }
    }
}
