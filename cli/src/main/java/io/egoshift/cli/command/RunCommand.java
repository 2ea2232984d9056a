package io.egoshift.cli.command;

import io.egoshift.cli.local.LocalBroker;
import io.egoshift.cli.local.LocalJob;
import io.egoshift.cli.local.StateFolder;
import io.egoshift.cli.local.StopSignal;
import io.egoshift.formats.file.Watchlist;
import io.egoshift.settings.Catalog;
import io.egoshift.settings.JobSettings;
import io.egoshift.settings.KafkaSettings;
import io.egoshift.settings.Settings;
import io.egoshift.topics.Topics;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "run", description = "Monitor the edges topic until stopped, going on from the last checkpoint.")
public final class RunCommand extends Subcommand {
    @Option(
            names = "--local",
            paramLabel = "DIR",
            description = "Bring a Kafka broker too, and keep its topics and the checkpoints in DIR.")
    private @Nullable Path local;

    public RunCommand() {
        super(
                Catalog.Group.EGOS,
                Catalog.Group.DETECTION,
                Catalog.Group.MEDIAN,
                Catalog.Group.KAFKA,
                Catalog.Group.FORMATS,
                Catalog.Group.EVENT_TIME,
                Catalog.Group.JOB);
    }

    @Override
    @SuppressWarnings("try")
    void run(Settings settings) throws Exception {
        Watchlist watchlist = Watchlist.of(settings);
        CompletableFuture<?> stop = StopSignal.await();
        try (StateFolder folder = new StateFolder(local != null ? local : settings.get(JobSettings.STATE_DIR));
                LocalBroker broker =
                        local == null ? null : new LocalBroker(folder.kafka(), LocalBroker.portOf(settings), 1)) {
            prepareTopics(settings);
            Optional<Path> checkpoint = folder.latestCheckpoint();
            try (LocalJob job = new LocalJob(settings, watchlist, null, folder.path(), checkpoint)) {
                job.awaitRunning();
                System.err.printf(
                        "%s %s at %s. Alerts go to %s; Ctrl-C stops.%n",
                        checkpoint.isPresent() ? "Resumed watching" : "Watching",
                        settings.get(KafkaSettings.EDGES_TOPIC),
                        settings.get(KafkaSettings.BOOTSTRAP_SERVERS),
                        settings.get(KafkaSettings.ALERTS_TOPIC));
                CompletableFuture.anyOf(stop, job.finished()).get();
                System.err.println(
                        job.checkpoint()
                                ? "Stopped; the next run goes on from here."
                                : "Stopped; the next run goes on from the last checkpoint.");
            }
        }
    }

    private void prepareTopics(Settings settings) throws IOException, InterruptedException {
        String edges = settings.get(KafkaSettings.EDGES_TOPIC);
        try (Topics topics = new Topics(settings)) {
            if (local != null) {
                topics.ensure(List.of(edges));
            }
            topics.partitions(edges);
            topics.ensure(
                    KafkaSettings.OUTPUT_TOPICS.stream().map(settings::get).toList());
        }
    }
}
