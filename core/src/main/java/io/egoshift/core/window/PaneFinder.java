package io.egoshift.core.window;

/** Finds the pane of each time in a stream, at once where it is that of the time before. Not thread-safe. */
public final class PaneFinder {
    private final Windows windows;
    private Pane latest;

    public PaneFinder(Windows windows) {
        this.windows = windows;
        this.latest = windows.paneOf(0);
    }

    public Pane of(long time) {
        if (!latest.holds(time)) {
            latest = windows.paneOf(time);
        }
        return latest;
    }
}
