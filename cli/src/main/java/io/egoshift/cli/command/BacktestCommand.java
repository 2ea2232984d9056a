package io.egoshift.cli.command;

import io.egoshift.backtest.Replay;
import io.egoshift.backtest.ResultFolder;
import io.egoshift.backtest.Results;
import io.egoshift.formats.file.EdgeFile;
import io.egoshift.formats.file.Watchlist;
import io.egoshift.settings.Catalog;
import io.egoshift.settings.Settings;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "backtest", description = "Replay history, and write its alerts and segments to a folder.")
public final class BacktestCommand extends Subcommand {
    @Parameters(paramLabel = "FILE", description = "A file of edges, or - for standard input.")
    private String file = "";

    @Option(names = "--out", paramLabel = "DIR", required = true, description = "The folder for the results.")
    private Path out = Path.of("");

    public BacktestCommand() {
        super(
                Catalog.Group.FILES,
                Catalog.Group.EGOS,
                Catalog.Group.DETECTION,
                Catalog.Group.MEDIAN,
                Catalog.Group.JOB);
    }

    @Override
    void run(Settings settings) throws IOException {
        Watchlist watchlist = Watchlist.of(settings);
        Results results = Replay.of(EdgeFile.read(file, settings), settings, watchlist);
        ResultFolder.write(results, out);
        System.err.println(results);
    }
}
