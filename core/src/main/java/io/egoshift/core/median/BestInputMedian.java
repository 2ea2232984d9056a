package io.egoshift.core.median;

/**
 * The input set with the least error, which is within twice the optimum (Chierichetti, Kumar, Pandey and
 * Vassilvitskii, 2010). Of equals, the first.
 *
 * <p>One candidate walks along the sets, changing only where a run starts or ends. For m sets that takes O(m²) time,
 * plus the square of each class's number of runs.
 */
public final class BestInputMedian implements Median {
    @Override
    public Summary of(SetSequence sets, int from, int to) {
        Slice slice = sets.slice(from, to);
        int best = indexIn(slice);
        Candidate candidate = new Candidate(slice);
        for (int group = 0; group < slice.classes; group++) {
            if (slice.holds(best, group)) {
                candidate.flip(group);
            }
        }
        return sets.summaryOf(candidate);
    }

    static int indexIn(Slice slice) {
        // A counting sort of the classes by the sets at which they come or go.
        int[] next = new int[slice.length() + 2];
        for (int run = 0; run < slice.runs(); run++) {
            next[slice.starts[run] + 1]++;
            next[slice.ends[run] + 1]++;
        }
        for (int set = 1; set < next.length; set++) {
            next[set] += next[set - 1];
        }
        int[] changes = new int[2 * slice.runs()];
        for (int group = 0; group < slice.classes; group++) {
            for (int run = slice.firstRun[group]; run < slice.firstRun[group + 1]; run++) {
                changes[next[slice.starts[run]]++] = group;
                changes[next[slice.ends[run]]++] = group;
            }
        }
        Candidate input = new Candidate(slice);
        int best = 0;
        double least = Double.POSITIVE_INFINITY;
        for (int set = 0, change = 0; set < slice.length(); set++) {
            if (set > 0 && change == next[set]) {
                continue;
            }
            while (change < next[set]) {
                input.flip(changes[change++]);
            }
            double error = input.error();
            if (error < least - Climber.TOLERANCE) {
                least = error;
                best = set;
            }
        }
        return best;
    }
}
