package io.egoshift.cli.command;

import java.util.Locale;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.TimeUnit;

/** Says on standard error, every few seconds, how far a long segmentation has come. A short one says nothing. */
final class SegmentProgress implements AutoCloseable {
    private static final long PERIOD_MILLIS = 3_000;

    private final Timer timer = new Timer("progress", true);
    private final long started = System.nanoTime();
    private int ego;
    private int egos;
    private double done;

    SegmentProgress() {
        timer.schedule(
                new TimerTask() {
                    @Override
                    public void run() {
                        System.err.println(status());
                    }
                },
                PERIOD_MILLIS,
                PERIOD_MILLIS);
    }

    synchronized void startEgo(int ego, int egos) {
        this.ego = ego;
        this.egos = egos;
        done = 0;
    }

    /** Takes the share of the current ego that is done. */
    synchronized void advance(double done) {
        this.done = done;
    }

    private synchronized String status() {
        long seconds = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - started);
        return egos == 0
                ? String.format(Locale.ROOT, "%d s: reading", seconds)
                : String.format(Locale.ROOT, "%d s: ego %,d of %,d, about %d%% done", seconds, ego + 1, egos, (int)
                        (100 * (ego + done) / egos));
    }

    @Override
    public void close() {
        timer.cancel();
    }
}
