package io.egoshift.settings;

import io.egoshift.core.median.Median;
import io.egoshift.core.median.ReweightedMedian;
import java.util.List;

/** How summaries are found. */
public final class MedianSettings {
    public enum Kind {
        REWEIGHTED
    }

    public static final Setting<Kind> MEDIAN =
            new Setting<>("median", "NAME", "reweighted", Parsers.choice(Kind.class), "How summaries are found.");
    static final List<Setting<?>> ALL = List.of(MEDIAN);

    private MedianSettings() {}

    /** The median that the tracker uses. */
    public static Median median(Settings settings) {
        return new ReweightedMedian();
    }
}
