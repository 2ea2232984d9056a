package io.egoshift.core.median;

import java.util.Arrays;

/**
 * Improves candidates on the true objective, the sum of I / U over the sets in focus, where I and U are the sizes of a
 * set's intersection and union with the candidate. One step takes time linear in the slice's sets and runs.
 *
 * <p>The objective's slope towards an element is the sum of (U + I) / U² over the sets that hold it, which is the
 * element's weight, less the sum of I / U² over all sets, which is the bar.
 */
final class Climber {
    static final double TOLERANCE = 1e-10;

    private final Slice slice;
    private final double[] prefix;
    /** The running total of the runs' weights: one flat loop is much faster than a short one for each class. */
    private final double[] totals;

    private final int[] flipped;
    private int flips;
    private int from;
    private int to;
    private double bar;

    Climber(Slice slice) {
        this.slice = slice;
        prefix = new double[slice.length() + 1];
        totals = new double[slice.runs() + 1];
        flipped = new int[slice.classes];
        to = slice.length();
    }

    /** Counts just the sets {@code [from, to)} from now on. */
    void focus(int from, int to) {
        this.from = from;
        this.to = to;
    }

    /** Makes the candidate the union of the sets {@code [first, end)}. */
    void startFrom(Candidate candidate, int first, int end) {
        for (int set = 0; set < prefix.length; set++) {
            prefix[set] = Math.min(Math.max(set, first), end);
        }
        bar = 0;
        step(candidate);
    }

    /** Keeps just the classes that weigh more than the bar, again and again while the error falls. Returns the error. */
    double reweight(Candidate candidate) {
        return reweight(candidate, Integer.MAX_VALUE);
    }

    double reweight(Candidate candidate, int mostSteps) {
        double error = weigh(candidate);
        for (int steps = 0; steps < mostSteps && step(candidate); steps++) {
            double next = weigh(candidate);
            if (next > error - TOLERANCE) {
                flipListed(candidate);
                break;
            }
            error = next;
        }
        return error;
    }

    /** Flips single classes while that lowers the error, which the slope can miss. The whole slice must be in focus. */
    double flipSingly(Candidate candidate) {
        double error = weigh(candidate);
        for (double before = Double.POSITIVE_INFINITY; error < before; ) {
            before = error;
            sumRuns();
            // No union is smaller than the candidate, which bounds how far a flip can beat its slope.
            double size = candidate.size;
            for (int group = 0; group < slice.classes; group++) {
                int count = slice.classSizes[group];
                double margin = weight(group) - bar;
                boolean promising = candidate.taken[group] == 0
                        ? margin * (size + count) + bar * count > 0
                        : margin * (size - count) <= bar * count;
                if (promising) {
                    candidate.flip(group);
                    double next = candidate.error();
                    if (next < error - TOLERANCE) {
                        error = next;
                    } else {
                        candidate.flip(group);
                    }
                }
            }
            if (error < before) {
                reweight(candidate);
                error = weigh(candidate);
            }
        }
        return error;
    }

    /** Sets the weights and the bar, and returns the error. */
    private double weigh(Candidate candidate) {
        int[] steps = candidate.steps;
        int shared = 0;
        for (int set = 0; set < from; set++) {
            shared += steps[set];
            prefix[set + 1] = 0;
        }
        prefix[0] = 0;
        double similarity = 0;
        double slopes = 0;
        double weights = 0;
        for (int set = from; set < to; set++) {
            shared += steps[set];
            int union = slice.sizes[set] + candidate.size - shared;
            if (union == 0) {
                similarity++;
            } else {
                double inverse = 1.0 / union;
                double ratio = shared * inverse;
                similarity += ratio;
                slopes += ratio * inverse;
                weights += inverse + ratio * inverse;
            }
            prefix[set + 1] = weights;
        }
        Arrays.fill(prefix, to + 1, prefix.length, weights);
        bar = slopes;
        return to - from - similarity;
    }

    private boolean step(Candidate candidate) {
        sumRuns();
        int count = 0;
        for (int group = 0; group < flipped.length; group++) {
            // Without a branch, which would be a coin toss: the sign bit is set where weight and choice disagree.
            long heavy = Double.doubleToRawLongBits(bar - weight(group));
            flipped[count] = group;
            count += (int) ((heavy ^ -candidate.taken[group]) >>> 63);
        }
        flips = count;
        flipListed(candidate);
        return count > 0;
    }

    private void flipListed(Candidate candidate) {
        for (int i = 0; i < flips; i++) {
            candidate.flip(flipped[i]);
        }
    }

    private void sumRuns() {
        double total = 0;
        for (int run = 0; run < totals.length - 1; run++) {
            total += prefix[slice.ends[run]] - prefix[slice.starts[run]];
            totals[run + 1] = total;
        }
    }

    private double weight(int group) {
        return totals[slice.firstRun[group + 1]] - totals[slice.firstRun[group]];
    }
}
