package io.egoshift.core.median;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A heuristic Jaccard median that climbs the true objective.
 *
 * <p>With I and U the sizes of a set's intersection and union with the median, it gives the set the weight
 * (U + I) / U², keeps each class whose sets' weights sum to more than the sum of I / U², and repeats while the error
 * falls. It starts from each set and from their union; of equal results the first stands.
 */
public final class ReweightedMedian implements Median {
    private static final double TOLERANCE = 1e-12;

    @Override
    public Summary of(SetSequence sets, int from, int to) {
        BitSet best = new BitSet();
        double bestError = Double.POSITIVE_INFINITY;
        for (BitSet start : starts(sets, from, to)) {
            double error = Double.POSITIVE_INFINITY;
            BitSet current = start;
            while (true) {
                BitSet next = new BitSet();
                double currentError = step(sets, from, to, current, next);
                if (currentError > error - TOLERANCE) {
                    break;
                }
                error = currentError;
                if (error < bestError - TOLERANCE) {
                    bestError = error;
                    best = current;
                }
                current = next;
            }
        }
        return new Summary(sets.elementsOf(best), bestError);
    }

    private static List<BitSet> starts(SetSequence sets, int from, int to) {
        List<BitSet> starts = new ArrayList<>();
        BitSet union = new BitSet();
        for (int set = from; set < to; set++) {
            BitSet classes = new BitSet();
            IntStream.of(sets.classesOf(set)).forEach(classes::set);
            union.or(classes);
            starts.add(classes);
        }
        starts.add(union);
        return starts;
    }

    /** Returns the error of the current classes, and fills in the next ones. */
    private static double step(SetSequence sets, int from, int to, BitSet current, BitSet next) {
        int size = current.stream().map(sets::classSize).sum();
        double[] weights = new double[sets.classes()];
        double bar = 0;
        double error = 0;
        for (int set = from; set < to; set++) {
            int shared = 0;
            for (int group : sets.classesOf(set)) {
                shared += current.get(group) ? sets.classSize(group) : 0;
            }
            double union = sets.size(set) + size - shared;
            if (union > 0) {
                error += 1 - shared / union;
                bar += shared / (union * union);
                for (int group : sets.classesOf(set)) {
                    weights[group] += (union + shared) / (union * union);
                }
            }
        }
        for (int group = 0; group < weights.length; group++) {
            next.set(group, weights[group] > bar);
        }
        return error;
    }
}
