package io.egoshift.backtest.output;

import io.egoshift.backtest.evaluation.Spans;
import java.io.PrintStream;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.function.LongSupplier;

/** Shows a replay's speed, the event time that it has reached and the time left. A quick replay shows nothing. */
public final class ProgressLine {
    private final PrintStream out;
    private final boolean terminal;
    private final LongSupplier nanos;
    private final long interval;
    private long started;
    private long shown;
    private long lastDone = Long.MAX_VALUE;
    private int width;

    /** On a terminal the line is rewritten in place; elsewhere a new one comes now and then. */
    public ProgressLine(PrintStream out, boolean terminal, LongSupplier nanos) {
        this.out = out;
        this.terminal = terminal;
        this.nanos = nanos;
        interval = (terminal ? Duration.ofMillis(500) : Duration.ofSeconds(5)).toNanos();
    }

    public synchronized void show(long done, long total, long eventTime) {
        long now = nanos.getAsLong();
        if (done < lastDone) {
            started = now;
            shown = now;
        }
        lastDone = done;
        if (now - shown < interval || done == 0 || eventTime == Long.MIN_VALUE || eventTime == Long.MAX_VALUE) {
            return;
        }
        shown = now;
        double perSecond = 1e9 * (double) done / (double) (now - started);
        String line = String.format(
                Locale.ROOT,
                "%3d%%  %,.0f edges/s, at %s, %s left",
                100 * done / total,
                perSecond,
                Instant.ofEpochMilli(eventTime).truncatedTo(ChronoUnit.SECONDS),
                Spans.text(Duration.ofSeconds((long) Math.ceil((double) (total - done) / perSecond))));
        if (done == total) { // Windows may still be closing, at a pace that reading does not tell.
            line = "All read, at " + Instant.ofEpochMilli(eventTime).truncatedTo(ChronoUnit.SECONDS);
        }
        clear();
        out.print(terminal ? line : line + System.lineSeparator());
        out.flush();
        width = terminal ? line.length() : 0;
    }

    /** Wipes the line, so that something else can be printed. */
    public synchronized void clear() {
        if (width > 0) {
            out.print("\r" + " ".repeat(width) + "\r");
            width = 0;
        }
    }
}
