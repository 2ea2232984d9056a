package io.egoshift.core.score;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Measures how far an ego's alters change at each cut, as the product of four things.
 *
 * <ul>
 *   <li>Contrast: how unlike the two sides are, beside how alike each is within itself.
 *   <li>Separation: how few returning alters cross the cut, beside how many chance would send across.
 *   <li>Size: a larger circle is more evidence.
 *   <li>Tenure: how long alters used to last. An ego that is always drifting has had no circle to lose.
 * </ul>
 *
 * <p>One pass over the alters' occurrences serves all cuts. In each running total, entry c covers the snapshots before cut c.
 */
final class AlterChange {
    /** Past this size a circle is no more evidence, or a hub would alert on a sliver of its alters. */
    private static final int LARGEST_SIZE = 32;

    private static final double SIMILARITY_FLOOR = 0.1;
    private static final double SEPARATION_WEIGHT = 1.4;
    private static final double[] LOG_OF_SIZE = IntStream.rangeClosed(0, LARGEST_SIZE)
            .mapToDouble(size -> StrictMath.log(Math.max(size, 1)))
            .toArray();

    private static final int CUTS = History.MOST_SNAPSHOTS + 1;

    private int length;
    /** One over the root of each snapshot's size. */
    private final double[] unit = new double[CUTS];
    /** Each snapshot's summed cosine similarity to those after it; then, summed from the end, that of all pairs from a cut on. */
    private final double[] alikeAfter = new double[CUTS];
    /** How many alters occur exactly so many times. */
    private final int[] byOccurrences = new int[CUTS];

    // Running totals.
    private final double[] alikeBefore = new double[CUTS];
    private final double[] logSizes = new double[CUTS];
    private final int[] occurrences = new int[CUTS];
    private final int[] crossing = new int[CUTS];
    private final int[] returning = new int[CUTS];
    private final int[] spans = new int[CUTS];

    /** Turns to another history. The arrays are reused, since making them anew takes as long as filling them. */
    void measure(History history, int firstCut) {
        length = history.size();
        Arrays.fill(alikeAfter, 0);
        Arrays.fill(byOccurrences, 0);
        Arrays.fill(alikeBefore, 0);
        Arrays.fill(crossing, 0);
        Arrays.fill(returning, 0);
        Arrays.fill(spans, 0);
        for (int i = 0; i < length; i++) {
            int size = history.alterCount(i);
            unit[i] = 1 / Math.sqrt(Math.max(size, 1));
            logSizes[i + 1] = logSizes[i] + LOG_OF_SIZE[Math.min(size, LARGEST_SIZE)];
            occurrences[i + 1] = occurrences[i] + size;
        }
        Presence alters = history.alters();
        int[] recurring = alters.recurring();
        for (int i = 0; recurring[i] >= 0; i++) {
            count(alters.snapshots(recurring[i]), firstCut);
        }
        for (int i = 0; i < length; i++) {
            alikeBefore[i + 1] = alikeBefore[i] + unit[i] * alikeBefore[i + 1];
            crossing[i + 1] += crossing[i];
            returning[i + 1] += returning[i];
            spans[i + 1] += spans[i];
        }
        for (int i = length - 1; i >= firstCut; i--) {
            alikeAfter[i] = alikeAfter[i + 1] + unit[i] * alikeAfter[i];
        }
    }

    double at(int cut) {
        if (occurrences[cut] == 0 || occurrences[cut] == occurrences[length]) {
            return 0;
        }
        double logSize = Math.max(logSizes[cut] / cut, (logSizes[length] - logSizes[cut]) / (length - cut));
        double contrast = contrast(cut, SIMILARITY_FLOOR / StrictMath.exp(logSize));
        if (contrast <= 0) {
            return 0;
        }
        double tenure = (spans[cut] + 1.0) / (returning[cut] + 1);
        return contrast
                * StrictMath.exp(SEPARATION_WEIGHT * separation(cut) + logSize / 3)
                * Math.sqrt(Math.sqrt(tenure));
    }

    private void count(long snapshots, int firstCut) {
        int previous = Long.numberOfTrailingZeros(snapshots);
        long returns = snapshots & (snapshots - 1);
        byOccurrences[Long.bitCount(snapshots)]++;
        crossing[previous + 1]++;
        returning[Long.numberOfTrailingZeros(returns) + 1]++;
        double earlier = unit[previous];
        for (; returns != 0; returns &= returns - 1) {
            int i = Long.numberOfTrailingZeros(returns);
            alikeBefore[i + 1] += earlier;
            spans[i + 1] += i - previous;
            earlier += unit[i];
            previous = i;
        }
        crossing[previous + 1]--;
        double later = 0;
        for (long rest = snapshots >>> firstCut << firstCut; rest != 0; rest ^= Long.highestOneBit(rest)) {
            int i = Long.SIZE - 1 - Long.numberOfLeadingZeros(rest);
            alikeAfter[i] += later;
            later += unit[i];
        }
    }

    private double contrast(int cut, double floor) {
        int late = length - cut;
        double before = 2 * alikeBefore[cut] / (cut * (cut - 1));
        double after = 2 * alikeAfter[cut] / (late * (late - 1));
        double across = (alikeBefore[length] - alikeBefore[cut] - alikeAfter[cut]) / (cut * late);
        return 1 - (across + floor) / Math.sqrt((before + floor) * (after + floor));
    }

    private double separation(int cut) {
        double share = (double) occurrences[cut] / occurrences[length];
        double allBefore = share;
        double allAfter = 1 - share;
        double expected = 0;
        for (int times = 2; times <= length; times++) {
            allBefore *= share;
            allAfter *= 1 - share;
            expected += byOccurrences[times] * (1 - allBefore - allAfter);
        }
        return 1 - (crossing[cut] + 1) / (expected + 1);
    }
}
