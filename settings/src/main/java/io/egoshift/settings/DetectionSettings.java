package io.egoshift.settings;

import io.egoshift.core.InvalidInputException;
import io.egoshift.core.score.CircleScore;
import io.egoshift.core.score.History;
import io.egoshift.core.track.Tracker;
import io.egoshift.core.track.TrackerRules;
import java.util.List;

/** How boundaries are found. */
public final class DetectionSettings {
    public static final Setting<Double> THRESHOLD = new Setting<>(
            "threshold",
            "SCORE",
            String.valueOf(CircleScore.USUAL_THRESHOLD),
            Parsers::positive,
            "The change score above which a boundary stands. Lower it for more alerts.");
    public static final Setting<Integer> BUFFER = new Setting<>(
            "buffer",
            "N",
            "32",
            Parsers.integer(8, History.MOST_SNAPSHOTS),
            "How many of an open segment's last snapshots are kept and summarized.");
    public static final Setting<Integer> PERIOD = new Setting<>(
            "period",
            "N",
            "1",
            Parsers.integer(1, History.MOST_SNAPSHOTS),
            "Segmentation runs after every this many of an ego's snapshots.");
    public static final Setting<Integer> EXPIRY = new Setting<>(
            "expiry",
            "WINDOWS",
            "400",
            Parsers.integer(1, 100_000),
            "An ego that is silent for this many windows has its segment closed, with no alert, and is forgotten.");

    static final List<Setting<?>> ALL = List.of(THRESHOLD, BUFFER, PERIOD, EXPIRY);

    private DetectionSettings() {}

    static void checkPeriodFitsBuffer(Settings settings) {
        if (settings.get(PERIOD) > settings.get(BUFFER) / 2) {
            throw new InvalidInputException(
                    "period is more than half of buffer, so changes would leave the buffer unseen: lower period or raise buffer");
        }
    }

    public static Tracker tracker(Settings settings) {
        TrackerRules rules = new TrackerRules(
                new CircleScore(),
                MedianSettings.median(settings),
                settings.get(THRESHOLD),
                settings.get(BUFFER),
                settings.get(PERIOD),
                settings.get(EXPIRY),
                Fingerprint.of(settings));
        return new Tracker(EgoSettings.windows(settings), rules);
    }
}
