package io.egoshift.backtest;

import io.egoshift.core.assembly.Assembler;
import io.egoshift.core.assembly.OpenWindows;
import io.egoshift.core.assembly.WindowGraph;
import io.egoshift.core.graph.Node;
import io.egoshift.core.track.Alert;
import io.egoshift.core.track.EgoState;
import io.egoshift.core.track.Findings;
import io.egoshift.core.track.Segment;
import io.egoshift.core.track.Tracker;
import io.egoshift.formats.Tally;
import io.egoshift.formats.file.EdgeFile;
import io.egoshift.formats.result.Records;
import io.egoshift.settings.DetectionSettings;
import io.egoshift.settings.EgoSettings;
import io.egoshift.settings.JobSettings;
import io.egoshift.settings.Settings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.avro.specific.SpecificRecordBase;

/** Runs the job's core in this process, with no Flink. Egos are shared out among threads by their hashes. */
public final class Replay {
    private final OpenWindows open;
    private final Tracker tracker;
    private final List<Shard> shards;
    private long lastWindow = Long.MIN_VALUE;

    public Replay(Settings settings, Predicate<Node> watched) {
        open = new OpenWindows(EgoSettings.windows(settings));
        tracker = DetectionSettings.tracker(settings);
        int count = JobSettings.localParallelism(settings);
        shards = IntStream.range(0, count)
                .mapToObj(shard -> new Shard(new Assembler(
                        EgoSettings.caps(settings),
                        node -> (node.hash() >>> 32) % count == shard && watched.test(node))))
                .toList();
    }

    public static Results of(EdgeFile file, Settings settings, Predicate<Node> watched) {
        Replay replay = new Replay(settings, watched);
        replay.open.addAll(file.edges());
        return replay.finish(file.tally());
    }

    /** Closes every window, and publishes each ego's last segment. */
    public Results finish(Tally tally) {
        open.close(Long.MAX_VALUE, graph -> {
            lastWindow = graph.window();
            shards.parallelStream().forEach(shard -> shard.track(graph));
        });
        shards.parallelStream().forEach(Shard::finish);
        Results results = new Results(tally);
        shards.forEach(shard -> shard.records.forEach(results::add));
        return results;
    }

    private final class Shard implements Findings {
        private final Assembler assembler;
        private final Map<Node, EgoState> egos = new HashMap<>();
        private final List<SpecificRecordBase> records = new ArrayList<>();

        Shard(Assembler assembler) {
            this.assembler = assembler;
        }

        void track(WindowGraph graph) {
            assembler.snapshots(
                    graph,
                    (ego, snapshot) -> egos.compute(ego, (key, known) -> tracker.accept(known, ego, snapshot, this)));
        }

        void finish() {
            egos.values().forEach(state -> tracker.end(state, lastWindow, this));
            egos.clear();
        }

        @Override
        public void segment(Segment segment) {
            if (segment.status() != Segment.Status.GROWING) {
                records.add(Records.of(segment));
            }
        }

        @Override
        public void alert(Alert alert) {
            records.add(Records.of(alert));
        }
    }
}
