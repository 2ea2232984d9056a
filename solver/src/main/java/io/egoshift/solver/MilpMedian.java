package io.egoshift.solver;

import io.egoshift.core.InvalidInputException;
import io.egoshift.core.median.Median;
import io.egoshift.core.median.ReweightedMedian;
import io.egoshift.core.median.SetSequence;
import io.egoshift.core.median.Summary;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;

/**
 * EXACT-SC of Zhong, Loukides, Conte and Pissis (2022, section III): the optimal Jaccard median, to within a millionth,
 * by a {@linkplain MedianProgram mixed integer linear program}. It takes exponential time at worst.
 *
 * <p>It starts from the reweighted median, which stands unless the solver finds a better one. Thread-safe, and
 * deterministic unless the time runs out.
 *
 * @param timeLimit for each median
 */
public record MilpMedian(Duration timeLimit) implements Median {
    /** The most pairs of a set and a class. The program has a variable for each. */
    private static final int MOST_PAIRS = 50_000;

    private static final double SOLVER_TOLERANCE = 1e-6;
    private static final double ROUNDING = 1e-9;

    /**
     * What the solver found.
     *
     * @param summaries the best found, all with one error
     * @param proved whether no set has a lower error
     * @param complete whether, besides, no other set has the same error
     */
    public record Solution(List<Summary> summaries, boolean proved, boolean complete) {}

    /** The best set found within the time limit. {@link #solve} says whether it is proved. */
    @Override
    public Summary of(SetSequence sets, int from, int to) {
        return solve(sets, from, to).summaries().get(0);
    }

    /** Finds one optimal summary of the sets {@code [from, to)}. */
    public Solution solve(SetSequence sets, int from, int to) {
        return search(sets.range(from, to), 1);
    }

    /** Finds all optimal summaries, up to a limit. */
    public Solution solveAll(SetSequence sets, int from, int to, int limit) {
        // One more than is asked for tells whether the list is complete.
        Solution found = search(sets.range(from, to), limit + 1L);
        return new Solution(found.summaries.stream().limit(limit).toList(), found.proved, found.complete);
    }

    /** Refuses sets for which the program would be too large to build, let alone solve. */
    public static void checkSize(SetSequence sets) {
        if ((long) sets.length() * sets.classes() > MOST_PAIRS) {
            throw new InvalidInputException(String.format(
                    Locale.ROOT,
                    "the milp median takes up to %,d snapshots times classes of edges, not %,d times %,d: use the reweighted median",
                    MOST_PAIRS,
                    sets.length(),
                    sets.classes()));
        }
    }

    private Solution search(SetSequence sets, long wanted) {
        checkSize(sets);
        long started = System.nanoTime();
        List<Summary> best = new ArrayList<>(List.of(new ReweightedMedian().of(sets, 0, sets.length())));
        // The program leaves out the empty set, which alone is close to empty snapshots.
        offer(best, sets.summaryOf(new BitSet()));
        if (best.get(0).error() < ROUNDING) {
            return new Solution(List.copyOf(best), true, true);
        }
        try (MedianProgram program = new MedianProgram(sets)) {
            boolean proved = false;
            while (!proved || best.size() < wanted) {
                Duration left = timeLimit.minusNanos(System.nanoTime() - started);
                MedianProgram.Outcome outcome = program.solve(best.get(0).error() + 10 * SOLVER_TOLERANCE, left);
                outcome.classes().ifPresent(classes -> offer(best, sets.summaryOf(classes)));
                // The solver's own error can be a little low, so its set is judged by the true one, then ruled out.
                proved |= outcome.lowestPossible() > best.get(0).error() - SOLVER_TOLERANCE;
                boolean complete = outcome.lowestPossible() > best.get(0).error() + SOLVER_TOLERANCE;
                if (complete || outcome.timedOut()) {
                    return new Solution(List.copyOf(best), proved, complete && best.size() < wanted);
                }
                program.exclude(outcome.classes().orElseThrow());
            }
            return new Solution(List.copyOf(best), true, false);
        }
    }

    private static void offer(List<Summary> best, Summary summary) {
        double excess = summary.error() - best.get(0).error();
        if (excess < -ROUNDING) {
            best.clear();
        }
        if (excess <= ROUNDING
                && best.stream().noneMatch(known -> Arrays.equals(known.elements(), summary.elements()))) {
            best.add(summary);
        }
    }
}
