package io.egoshift.core.segment;

import java.util.HashMap;
import java.util.Map;

/** Finds and remembers each run's best cut in two. */
final class Splits {
    private final Prices prices;
    private final int mostCuts;
    private final Map<Span, Integer> cuts = new HashMap<>();

    /** A run with more than {@code mostCuts} cuts is searched on a grid, then more finely around the best. */
    Splits(Prices prices, int mostCuts) {
        this.prices = prices;
        this.mostCuts = mostCuts;
    }

    /** The best cut of a run of two or more sets; of equals, the first. */
    int cut(Span span) {
        return cuts.computeIfAbsent(span, this::search);
    }

    /** By how much a cut lowers the run's error. */
    double gain(Span span, int cut) {
        return prices.of(span.from(), span.to()) - errorIfCut(span, cut);
    }

    /** The best cut from the first to the last given. */
    int cutBetween(Span span, int firstCut, int lastCut) {
        return bestOnGrid(span, firstCut - 1, lastCut + 1, 1);
    }

    double bestGain(Span span) {
        return gain(span, cut(span));
    }

    private double errorIfCut(Span span, int cut) {
        return prices.of(span.from(), cut) + prices.of(cut, span.to());
    }

    private int search(Span span) {
        int low = span.from();
        int high = span.to();
        while (true) {
            int stride = (high - low + mostCuts - 1) / mostCuts;
            int cut = bestOnGrid(span, low, high, stride);
            if (stride == 1) {
                return cut;
            }
            low = Math.max(low, cut - stride);
            high = Math.min(high, cut + stride);
        }
    }

    /** Tries every {@code stride}-th cut between {@code low} and {@code high}. */
    private int bestOnGrid(Span span, int low, int high, int stride) {
        int count = (high - low - 1) / stride;
        int[] rising = new int[count + 1];
        int[] falling = new int[count];
        for (int i = 0; i < count; i++) {
            rising[i] = low + (i + 1) * stride;
            falling[count - 1 - i] = rising[i];
        }
        rising[count] = span.to();
        prices.prepare(span.from(), rising);
        prices.prepare(span.to(), falling);
        return rising[SegmentCost.firstLeast(0, count - 1, i -> errorIfCut(span, rising[i]))];
    }
}
