package io.egoshift.backtest.evaluation;

/** When an ego was active, as far as planting needs to know. It counts only windows that do not overlap. */
final class Activity {
    /** A swap is planted only where the ego has this many snapshots before it, and {@link #AFTER} after. */
    static final int BEFORE = 10;

    static final int AFTER = 8;

    private final long[] latest = new long[AFTER];
    private long snapshots;
    private long earliestSwap = Long.MAX_VALUE;

    void add(long window, int overlap) {
        latest[(int) (snapshots++ % AFTER)] = window;
        if (snapshots == BEFORE) {
            earliestSwap = window + overlap;
        }
    }

    long snapshots() {
        return snapshots;
    }

    /** The first window at whose start a swap fits. */
    long earliestSwap() {
        return earliestSwap;
    }

    /** The last such window. It is before the first if none fits. */
    long latestSwap() {
        return latest[(int) (snapshots % AFTER)];
    }
}
