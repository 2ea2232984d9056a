package io.egoshift.core.window;

import java.util.Map;
import java.util.TreeMap;

/** Finds the pane of each time in a stream. It remembers panes, since calendars are slow to work out. Not thread-safe. */
public final class PaneFinder {
    private static final int REMEMBERED = 1 << 12;

    private final Windows windows;
    private final TreeMap<Long, Pane> byStart = new TreeMap<>();
    private Pane latest;

    public PaneFinder(Windows windows) {
        this.windows = windows;
        this.latest = windows.paneOf(0);
    }

    public Pane of(long time) {
        if (!latest.holds(time)) {
            Map.Entry<Long, Pane> known = byStart.floorEntry(time);
            latest = known != null && known.getValue().holds(time) ? known.getValue() : workOut(time);
        }
        return latest;
    }

    private Pane workOut(long time) {
        if (byStart.size() == REMEMBERED) {
            byStart.clear();
        }
        Pane pane = windows.paneOf(time);
        byStart.put(pane.from(), pane);
        return pane;
    }
}
