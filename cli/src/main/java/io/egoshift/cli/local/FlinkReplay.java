package io.egoshift.cli.local;

import io.egoshift.avro.AlertRecord;
import io.egoshift.avro.CountsRecord;
import io.egoshift.backtest.Results;
import io.egoshift.formats.Tally;
import io.egoshift.formats.file.Watchlist;
import io.egoshift.job.source.Bounds;
import io.egoshift.settings.KafkaSettings;
import io.egoshift.settings.Settings;
import io.egoshift.topics.TopicTail;
import io.egoshift.topics.Topics;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Runs the real job over all that the edges topic holds now, and gathers its results from its topics. */
public final class FlinkReplay {
    private FlinkReplay() {}

    /** Passes on each alert as it comes. */
    public static Results run(Settings settings, Watchlist watchlist, long until, Consumer<AlertRecord> onAlert)
            throws Exception {
        String countsTopic = settings.get(KafkaSettings.REJECTS_TOPIC) + ".counts";
        Bounds bounds;
        try (Topics topics = new Topics(settings)) {
            bounds = Bounds.of(topics.partitions(settings.get(KafkaSettings.EDGES_TOPIC)), until, countsTopic);
            topics.ensure(Stream.concat(KafkaSettings.OUTPUT_TOPICS.stream().map(settings::get), Stream.of(countsTopic))
                    .toList());
        }
        Results results = new Results(new Tally());
        try (ScratchFolder scratch = new ScratchFolder();
                LocalJob job = new LocalJob(settings, watchlist, bounds, scratch.path(), Optional.empty());
                TopicTail alerts = tail(settings, settings.get(KafkaSettings.ALERTS_TOPIC))) {
            for (boolean last = false; !last; ) {
                last = job.finished().isDone();
                alerts.catchUp(alert -> {
                    if (results.add(alert)) {
                        onAlert.accept((AlertRecord) alert);
                    }
                });
            }
            job.finished().get();
        }
        try (TopicTail segments = tail(settings, settings.get(KafkaSettings.SEGMENTS_TOPIC));
                TopicTail counts = tail(settings, countsTopic)) {
            segments.catchUp(results::add);
            // A restart may write a partition's counts twice.
            Set<CountsRecord> distinct = new HashSet<>();
            counts.catchUp(record -> distinct.add((CountsRecord) record));
            distinct.forEach(results.tally()::add);
        }
        return results;
    }

    private static TopicTail tail(Settings settings, String topic) {
        return new TopicTail(settings, topic, unreadable -> {
            throw new IllegalStateException(
                    "%s holds a record that the job did not write: %s".formatted(topic, unreadable.getMessage()));
        });
    }
}
