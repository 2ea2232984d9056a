package io.egoshift.core.track;

import io.egoshift.core.window.Windows;

/**
 * Deals an ego's sliding windows into lanes in which no two overlap, since overlapping windows are not independent
 * evidence. Tumbling windows have one lane.
 *
 * <p>Past {@value #MOST} lanes the windows hardly differ, so only every {@code stride}-th is buffered and searched.
 */
public record Lanes(int count, int stride) {
    private static final int MOST = 8;

    public static Lanes of(Windows windows) {
        int stride = (windows.overlap() + MOST - 1) / MOST;
        return new Lanes((windows.overlap() + stride - 1) / stride, stride);
    }

    /** The lane of the window that comes so many after the ego's first, or -1 if it is in none. */
    int laneOf(long sinceFirst) {
        return sinceFirst % stride == 0 ? (int) (sinceFirst / stride % count) : -1;
    }
}
