package io.egoshift.core.score;

/**
 * Scores a cut by the greater of the change in the ego's alters and the change in the ties among them, discounted where
 * either side is short. docs/detection.md gives the formula and its measured accuracy.
 *
 * <p>Scores are never negative, and a side with no alters scores 0. Time is linear in the alters' occurrences.
 */
public final class CircleScore implements ChangeScore {
    /** The threshold that the constants were chosen for. */
    public static final double USUAL_THRESHOLD = 2.3;
    /** A change counts in full once it has lasted this many snapshots. */
    public static final int SETTLED = 8;
    /** A change counts by half after this many snapshots of the old circle. */
    private static final double HALF_KNOWN = 4;

    private static final ThreadLocal<AlterChange> ALTERS = ThreadLocal.withInitial(AlterChange::new);

    @Override
    public double[] ofCuts(History history, int firstCut, int lastCut) {
        AlterChange alters = ALTERS.get();
        alters.measure(history, firstCut);
        TieChange ties = new TieChange(history, firstCut, lastCut);
        double[] scores = new double[lastCut - firstCut + 1];
        for (int cut = firstCut; cut <= lastCut; cut++) {
            double known = cut / (cut + HALF_KNOWN);
            double lasted = (double) Math.min(history.size() - cut, SETTLED) / SETTLED;
            scores[cut - firstCut] = Math.max(alters.at(cut), ties.at(cut)) * known * lasted;
        }
        return scores;
    }
}
