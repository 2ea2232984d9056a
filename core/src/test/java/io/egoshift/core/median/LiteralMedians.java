package io.egoshift.core.median;

import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** The paper's algorithms, step for step as it words them. */
final class LiteralMedians {
    private LiteralMedians() {}

    /** The upper bound, with the summary's size taken to be {@code size}. */
    static double bound(SmallSets sets, int summary, int size) {
        return sets.masks().stream()
                .mapToDouble(set -> set == 0 && size == 0
                        ? 0.5
                        : 1 - (double) Integer.bitCount(set & summary) / (Integer.bitCount(set) + size))
                .sum();
    }

    static double bound(SmallSets sets, int summary) {
        return bound(sets, summary, Integer.bitCount(summary));
    }

    static int fixedSize(SmallSets sets, int size) {
        int summary = 0;
        for (int round = 0; round < size; round++) {
            summary = withBestElement(sets, summary, size);
        }
        return summary;
    }

    static int exact(SmallSets sets) {
        return least(
                IntStream.rangeClosed(0, Integer.bitCount(sets.union())).map(size -> fixedSize(sets, size)),
                summary -> bound(sets, summary));
    }

    static int greedy(SmallSets sets) {
        IntStream grown = IntStream.iterate(0, summary -> withBestElement(sets, summary, Integer.bitCount(summary) + 1))
                .limit(Integer.bitCount(sets.union()) + 1);
        return least(grown, summary -> bound(sets, summary));
    }

    static int bestInput(SmallSets sets) {
        return least(sets.masks().stream().mapToInt(set -> set), sets::error);
    }

    private static int withBestElement(SmallSets sets, int summary, int size) {
        IntStream larger = IntStream.range(0, sets.universe())
                .filter(element -> ((sets.union() & ~summary) >> element & 1) == 1)
                .map(element -> summary | 1 << element);
        return least(larger, each -> bound(sets, each, size));
    }

    private static int least(IntStream summaries, IntToDoubleFunction objective) {
        return summaries
                .reduce((a, b) -> objective.applyAsDouble(b) < objective.applyAsDouble(a) - 1e-11 ? b : a)
                .orElseThrow();
    }
}
