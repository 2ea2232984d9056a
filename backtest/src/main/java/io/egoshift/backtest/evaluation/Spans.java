package io.egoshift.backtest.evaluation;

import io.egoshift.core.window.Length;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Words lengths of time. */
public final class Spans {
    private static final List<Length> UNITS =
            Stream.of("1y", "1d", "1h", "1m").map(Length::parse).toList();

    private Spans() {}

    /** Roughly, in the largest unit of which it holds two, such as {@code 36h} or {@code 2.5d}. */
    public static String text(Duration span) {
        Length unit = UNITS.stream()
                .filter(each -> span.abs().toMillis() >= 2 * each.shortestMillis())
                .findFirst()
                .orElse(Length.parse("1s"));
        return String.format(Locale.ROOT, "%.1f", (double) span.toMillis() / unit.shortestMillis())
                        .replace(".0", "")
                + unit.toString().substring(1);
    }
}
