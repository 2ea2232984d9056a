package io.egoshift.core.segment;

import java.util.HashMap;
import java.util.Map;

/** Finds and remembers each run's best cut in two, and the least error seen for each run. */
final class Splits {
    private final Prices prices;
    private final int mostCuts;
    private final Map<Span, Integer> cuts = new HashMap<>();
    private final Map<Span, Double> errors = new HashMap<>();

    /** A run with more than {@code mostCuts} cuts is searched on a grid, then more finely around the best. */
    Splits(Prices prices, int mostCuts) {
        this.prices = prices;
        this.mostCuts = mostCuts;
    }

    /** The best cut of a run of two or more sets; of equals, the first. */
    int cut(Span span) {
        return cuts.computeIfAbsent(span, this::search);
    }

    /** By how much the best cut lowers the error. */
    double gain(Span span) {
        int cut = cut(span);
        return error(span) - errorIfCut(span, cut);
    }

    double errorIfCut(Span span, int cut) {
        return error(new Span(span.from(), cut)) + error(new Span(cut, span.to()));
    }

    double error(Span span) {
        return errors.computeIfAbsent(span, each -> prices.scan(each.from(), new int[] {each.to()})[0]);
    }

    private int search(Span span) {
        int best = -1;
        int low = span.from();
        int high = span.to();
        int stride;
        do {
            stride = (high - low + mostCuts - 1) / mostCuts;
            int cut = bestOnGrid(span, low, high, stride);
            if (best < 0 || errorIfCut(span, cut) < errorIfCut(span, best) + SegmentCost.TOLERANCE) {
                best = cut;
            }
            low = Math.max(low, cut - stride);
            high = Math.min(high, cut + stride);
        } while (stride > 1);
        return best;
    }

    /** Tries every {@code stride}-th cut between {@code low} and {@code high}. Both scans end on the whole run. */
    private int bestOnGrid(Span span, int low, int high, int stride) {
        int count = (high - low - 1) / stride;
        int[] rising = new int[count + 1];
        int[] falling = new int[count + 1];
        for (int i = 0; i < count; i++) {
            rising[i] = low + (i + 1) * stride;
            falling[count - 1 - i] = rising[i];
        }
        rising[count] = span.to();
        falling[count] = span.from();
        double[] before = prices.scan(span.from(), rising);
        double[] after = prices.scan(span.to(), falling);
        int best = SegmentCost.firstLeast(0, count - 1, i -> before[i] + after[count - 1 - i]);
        errors.merge(span, Math.min(before[count], after[count]), Math::min);
        errors.merge(new Span(span.from(), rising[best]), before[best], Math::min);
        errors.merge(new Span(rising[best], span.to()), after[count - 1 - best], Math::min);
        return rising[best];
    }
}
