package io.egoshift.core.median;

/**
 * A heuristic Jaccard median that climbs the true objective: see {@link Climber}. It is never worse than the best
 * input, and so within twice the optimum.
 *
 * <p>It starts from the best input, from the union, and from evenly spaced inputs: all of them if the run is small.
 * Of equal results the first stands. For m sets it takes O(m²) time, and O(m + runs) for each step of each climb.
 */
public final class ReweightedMedian implements ScanningMedian {
    /** About how many runs the climbs from evenly spaced inputs may cover between them. */
    private static final int RUN_BUDGET = 600;
    /** A long run gets more starts, as they cost little beside finding its best input. */
    private static final int SETS_PER_START = 64;
    /** A scan tries a fresh start whenever its run has grown by this factor. */
    private static final double GROWTH = 1.25;

    private static final int SHORTEST_CHALLENGED = 4;

    @Override
    public Summary of(SetSequence sets, int from, int to) {
        Slice slice = sets.slice(from, to);
        int length = slice.length();
        Climber climber = new Climber(slice);
        Candidate best = new Candidate(slice);
        int bestInput = BestInputMedian.indexIn(slice);
        climber.startFrom(best, bestInput, bestInput + 1);
        climber.reweight(best);
        double least = climber.flipSingly(best);
        int starts = Math.min(length, Math.max(length / SETS_PER_START, RUN_BUDGET / (slice.runs() + 1)));
        Candidate trial = new Candidate(slice);
        for (int start = -1; start < starts && least > Climber.TOLERANCE; start++) {
            if (start < 0) {
                climber.startFrom(trial, 0, length);
            } else {
                int input = (int) ((start + 0.5) * length / starts);
                if (input == bestInput) {
                    continue;
                }
                climber.startFrom(trial, input, input + 1);
            }
            double error = climber.reweight(trial);
            if (Math.abs(error - least) > Climber.TOLERANCE) {
                error = climber.flipSingly(trial);
            }
            if (error < least - Climber.TOLERANCE) {
                least = error;
                best.become(trial);
            }
        }
        return sets.summaryOf(best);
    }

    @Override
    public double[] scan(SetSequence sets, int anchor, int[] ends) {
        int farthest = ends[ends.length - 1];
        int offset = Math.min(anchor, farthest);
        Slice slice = sets.slice(offset, Math.max(anchor, farthest));
        Climber climber = new Climber(slice);
        Candidate leader = new Candidate(slice);
        Candidate rival = new Candidate(slice);
        double[] errors = new double[ends.length];
        int challenged = 0;
        for (int i = 0; i < ends.length; i++) {
            int length = Math.abs(ends[i] - anchor);
            int from = Math.min(anchor, ends[i]) - offset;
            climber.focus(from, from + length);
            // One more set moves the median so little that one step keeps up.
            boolean oneMore = i > 0 && Math.abs(ends[i] - ends[i - 1]) == 1;
            errors[i] = oneMore ? climber.reweight(leader, 1) : climber.reweight(leader);
            // The leader clings to the oldest sets, so a rival starts from the middle of those added since the last.
            if (length >= SHORTEST_CHALLENGED && length >= GROWTH * challenged) {
                int depth = (challenged + length) / 2;
                int input = farthest > anchor ? depth : slice.length() - 1 - depth;
                climber.startFrom(rival, input, input + 1);
                if (climber.reweight(rival, 1) < errors[i] - Climber.TOLERANCE) {
                    errors[i] = climber.reweight(rival);
                    leader.become(rival);
                }
                challenged = length;
            }
        }
        return errors;
    }
}
