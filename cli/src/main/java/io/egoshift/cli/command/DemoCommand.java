package io.egoshift.cli.command;

import io.egoshift.avro.AlertRecord;
import io.egoshift.backtest.ResultFolder;
import io.egoshift.backtest.Results;
import io.egoshift.backtest.simulation.Simulation;
import io.egoshift.cli.local.FlinkReplay;
import io.egoshift.cli.local.LocalBroker;
import io.egoshift.cli.local.ScratchFolder;
import io.egoshift.formats.Tally;
import io.egoshift.formats.file.EdgeFile;
import io.egoshift.formats.file.Watchlist;
import io.egoshift.formats.result.AlertText;
import io.egoshift.settings.Catalog;
import io.egoshift.settings.EgoSettings;
import io.egoshift.settings.JobSettings;
import io.egoshift.settings.KafkaSettings;
import io.egoshift.settings.Settings;
import io.egoshift.topics.EdgeWriter;
import io.egoshift.topics.Topics;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "demo", description = "Stream simulated edges, or a file's, through a local Kafka and the Flink job.")
public final class DemoCommand extends Subcommand {
    @Parameters(paramLabel = "FILE", arity = "0..1", description = "A file of edges. By default a simulated company.")
    private @Nullable String file;

    @Option(names = "--out", paramLabel = "DIR", description = "The folder for the results. Default: egoshift-demo.")
    private Path out = Path.of("egoshift-demo");

    @Option(names = "--seed", paramLabel = "N", description = "The simulation's seed. Default: 1.")
    private long seed = 1;

    public DemoCommand() {
        super(
                Catalog.Group.FILES,
                Catalog.Group.EGOS,
                Catalog.Group.DETECTION,
                Catalog.Group.MEDIAN,
                Catalog.Group.JOB);
    }

    @Override
    void run(Settings settings) throws Exception {
        if (file != null) {
            stream(EdgeFile.read(file, settings), settings);
            return;
        }
        Simulation simulation = Simulation.of(seed);
        Tally tally = new Tally();
        tally.used = simulation.edges().size();
        List<AlertRecord> alerts = stream(new EdgeFile(simulation.edges(), tally, List.of()), settings)
                .alerts();
        Duration margin = Duration.ofMillis(settings.get(EgoSettings.WINDOW).longestMillis());
        long caught = simulation.changes().stream()
                .filter(change -> alerts.stream().anyMatch(alert -> change.isCaughtBy(alert, margin)))
                .count();
        System.out.printf(
                "Caught %d of %d planted changes, with %d other alerts.%n",
                caught, simulation.changes().size(), alerts.size() - caught);
    }

    private Results stream(EdgeFile input, Settings given) throws Exception {
        Watchlist watchlist = Watchlist.of(given);
        System.err.println("Starting Kafka and Flink on this machine...");
        try (ScratchFolder scratch = new ScratchFolder();
                LocalBroker broker = new LocalBroker(
                        scratch.path().resolve("kafka"), LocalBroker.freePort(), JobSettings.localParallelism(given))) {
            Settings settings = broker.address(given);
            try (Topics topics = new Topics(settings)) {
                topics.ensure(List.of(settings.get(KafkaSettings.EDGES_TOPIC)));
            }
            EdgeWriter.write(input.edges(), settings);
            System.err.printf(
                    Locale.ROOT,
                    "Streaming %,d edges in windows of %s.%n",
                    input.edges().size(),
                    settings.get(EgoSettings.WINDOW));
            Results results = FlinkReplay.run(
                    settings, watchlist, Long.MAX_VALUE, alert -> System.out.println(AlertText.of(alert)));
            // What the file's reader set aside never reached the topic.
            results.tally().filtered += input.tally().filtered;
            results.tally().rejected += input.tally().rejected;
            ResultFolder.write(results, out);
            System.err.printf("%s%nResults are in %s.%n", results, out);
            return results;
        }
    }
}
