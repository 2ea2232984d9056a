package io.egoshift.core.score;

/**
 * Measures how far the ties among an ego's alters regroup at each cut.
 *
 * <p>A pair counts only in snapshots that hold both its alters, so a change of alters is not counted again here. With p
 * and q its chances of a tie before and after, the measure is 1 - Σpq / min(Σp², Σq²), from unbiased estimates. Taking
 * the lesser sum means that ties must both break and form: ties that only thin out or thicken score nothing.
 */
final class TieChange {
    /** Added to both sums, so that a few ties prove little. */
    private static final double DOUBT = 6;
    /** Puts the measure on the scale of {@link AlterChange}. */
    private static final double WEIGHT = 8;

    private final int firstCut;
    private final double[] before;
    private final double[] after;
    private final double[] across;

    TieChange(History history, int firstCut, int lastCut) {
        this.firstCut = firstCut;
        before = new double[lastCut - firstCut + 1];
        after = new double[before.length];
        across = new double[before.length];
        if (history.ties().recursFrom(firstCut)) {
            history.ties().forEachRecurring(history.alters(), this::count);
        }
    }

    double at(int cut) {
        int i = cut - firstCut;
        return WEIGHT * Math.max(0, 1 - (across[i] + DOUBT) / (Math.min(before[i], after[i]) + DOUBT));
    }

    private void count(long tied, long possible) {
        int ties = Long.bitCount(tied);
        int chances = Long.bitCount(possible);
        for (int i = 0; i < before.length; i++) {
            int lateChances = Long.bitCount(possible >>> (firstCut + i));
            int earlyChances = chances - lateChances;
            if (lateChances < 2) {
                return;
            }
            if (earlyChances >= 2) {
                int late = Long.bitCount(tied >>> (firstCut + i));
                int early = ties - late;
                // Each estimate is weighted by earlyChances * lateChances / chances.
                before[i] += (double) (early * (early - 1) * lateChances) / ((earlyChances - 1) * chances);
                after[i] += (double) (late * (late - 1) * earlyChances) / ((lateChances - 1) * chances);
                across[i] += (double) (early * late) / chances;
            }
        }
    }
}
