package io.egoshift.settings;

import io.egoshift.core.assembly.Colouring;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** How the Flink job runs. None of these changes its results. */
public final class JobSettings {
    /** Flink's number of key groups. State depends on it, so it never changes. */
    public static final int MAX_PARALLELISM = 128;

    public static final Setting<Integer> PARALLELISM = new Setting<>(
            "parallelism",
            "N",
            null,
            Parsers.integer(1, MAX_PARALLELISM),
            "How many tasks work side by side. By default the cluster's, or in one process its cores, up to 4.");
    public static final Setting<Integer> COLOURS = new Setting<>(
            "colours",
            "N",
            "1",
            Parsers.integer(1, Colouring.MOST_COLOURS),
            "Splits each window among tasks. With c colours an edge is copied c - 1 times and a task holds about 6/c² of a window.");
    public static final Setting<Duration> CHECKPOINT_INTERVAL = new Setting<>(
            "checkpoint-interval", "LENGTH", "10s", Parsers::positiveDuration, "The time between checkpoints.");
    public static final Setting<Path> STATE_DIR = new Setting<>(
            "state-dir",
            "DIR",
            "egoshift-state",
            Path::of,
            "Where run keeps its checkpoints and its log, unless --local is given.");

    static final List<Setting<?>> ALL = List.of(PARALLELISM, COLOURS, CHECKPOINT_INTERVAL, STATE_DIR);

    private JobSettings() {}

    public static int localParallelism(Settings settings) {
        return settings.find(PARALLELISM)
                .orElse(Math.min(4, Runtime.getRuntime().availableProcessors()));
    }
}
