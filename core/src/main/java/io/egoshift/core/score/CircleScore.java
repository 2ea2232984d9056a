package io.egoshift.core.score;

import java.util.Arrays;

/**
 * Scores a cut by the ego's alters: how unlike the two sides are beside how alike each is, and how few returning
 * alters cross the cut beside how many chance would send across.
 */
public final class CircleScore implements ChangeScore {
    @Override
    public double[] ofCuts(History history, int firstCut, int lastCut) {
        double[] scores = new double[lastCut - firstCut + 1];
        Arrays.setAll(scores, i -> ofCut(history, firstCut + i));
        return scores;
    }

    private static double ofCut(History history, int cut) {
        double before = cut;
        double after = history.size() - cut;
        double[] unit = new double[history.size()];
        double[] occurrences = new double[2];
        double[] selfSimilarity = new double[2];
        for (int i = 0; i < unit.length; i++) {
            int size = history.get(i).alterCount();
            unit[i] = 1 / Math.sqrt(Math.max(size, 1));
            occurrences[i < cut ? 0 : 1] += size;
            selfSimilarity[i < cut ? 0 : 1] += Math.min(size, 1);
        }
        if (occurrences[0] == 0 || occurrences[1] == 0) {
            return 0;
        }
        double withinBefore = -selfSimilarity[0];
        double withinAfter = -selfSimilarity[1];
        double across = 0;
        double crossings = 0;
        double returns = 0;
        for (int alter = 0; alter < history.distinctAlters(); alter++) {
            long early = history.presence(alter) & ((1L << cut) - 1);
            long late = history.presence(alter) ^ early;
            double earlyWeight = sum(unit, early);
            double lateWeight = sum(unit, late);
            withinBefore += earlyWeight * earlyWeight;
            withinAfter += lateWeight * lateWeight;
            across += earlyWeight * lateWeight;
            int p = Long.bitCount(early);
            int q = Long.bitCount(late);
            if (p + q >= 2) {
                crossings += p * q / (p + q - 1.0);
                returns += p + q;
            }
        }
        double size = Math.sqrt(occurrences[0] / before * occurrences[1] / after);
        double floor = 0.1 / size;
        double contrast = 1
                - (across / (before * after) + floor)
                        / Math.sqrt((withinBefore / (before * (before - 1)) + floor)
                                * (withinAfter / (after * (after - 1)) + floor));
        double total = occurrences[0] + occurrences[1];
        double expected = returns * occurrences[0] * occurrences[1] / (total * (total - 1));
        double separation = 1 - (crossings + 2) / (expected + 2);
        return Math.sqrt(before * after / (before + after)) * Math.pow(size, 0.2) * (contrast + separation) / 2;
    }

    private static double sum(double[] values, long chosen) {
        double sum = 0;
        for (long rest = chosen; rest != 0; rest &= rest - 1) {
            sum += values[Long.numberOfTrailingZeros(rest)];
        }
        return sum;
    }
}
