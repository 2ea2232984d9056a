package io.egoshift.settings;

import io.egoshift.core.InvalidInputException;
import io.egoshift.core.median.BestInputMedian;
import io.egoshift.core.median.ExactBoundMedian;
import io.egoshift.core.median.FixedSizeMedian;
import io.egoshift.core.median.GreedyBoundMedian;
import io.egoshift.core.median.Median;
import io.egoshift.core.median.ReweightedMedian;
import java.util.List;

/** How summaries are found. */
public final class MedianSettings {
    /** The medians that take polynomial time. */
    public enum Kind {
        REWEIGHTED,
        EXACT_UB,
        GREEDY_UB,
        FIXED_SIZE,
        BEST_INPUT
    }

    /** The exact median, which only the {@code segment} command offers. */
    public static final String MILP = "milp";

    public static final Setting<Kind> MEDIAN = new Setting<>(
            "median",
            "NAME",
            "reweighted",
            MedianSettings::kind,
            "How summaries are found: reweighted, exact-ub, greedy-ub, fixed-size or best-input.");
    public static final Setting<Integer> SIZE = new Setting<>(
            "size",
            "EDGES",
            null,
            Parsers.integer(1, 100_000_000),
            "How many edges a summary has with the fixed-size median.");
    static final List<Setting<?>> ALL = List.of(MEDIAN, SIZE);

    private MedianSettings() {}

    public static Median median(Settings settings) {
        Kind kind = settings.get(MEDIAN);
        if (kind != Kind.FIXED_SIZE && settings.isGiven(SIZE)) {
            throw new InvalidInputException(
                    "size is only for the fixed-size median: give --median fixed-size, or no size");
        }
        return switch (kind) {
            case REWEIGHTED -> new ReweightedMedian();
            case EXACT_UB -> new ExactBoundMedian();
            case GREEDY_UB -> new GreedyBoundMedian();
            case FIXED_SIZE -> new FixedSizeMedian(settings.get(SIZE));
            case BEST_INPUT -> new BestInputMedian();
        };
    }

    private static Kind kind(String text) {
        if (text.equals(MILP)) {
            throw new InvalidInputException(
                    "it can take exponential time, so only 'egoshift segment --median milp' runs it; use reweighted");
        }
        return Parsers.choice(Kind.class).apply(text);
    }
}
