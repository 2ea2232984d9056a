package io.egoshift.cli.command;

import io.egoshift.core.assembly.Assembler;
import io.egoshift.core.assembly.OpenWindows;
import io.egoshift.core.window.Windows;
import io.egoshift.formats.file.EdgeFile;
import io.egoshift.formats.file.Watchlist;
import io.egoshift.formats.result.JsonLines;
import io.egoshift.settings.Catalog;
import io.egoshift.settings.EgoSettings;
import io.egoshift.settings.Settings;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "egonets", description = "Print each ego's snapshots as JSON Lines, in time order.")
public final class EgonetsCommand extends Subcommand {
    @Parameters(paramLabel = "FILE", description = "A file of edges, or - for standard input.")
    private String file = "";

    @Option(names = "--ego", paramLabel = "ID", description = "Print just this ego. May be repeated.")
    private List<String> egos = new ArrayList<>();

    public EgonetsCommand() {
        super(Catalog.Group.FILES, Catalog.Group.EGOS);
    }

    @Override
    void run(Settings settings) throws IOException {
        Assembler assembler = new Assembler(
                EgoSettings.caps(settings), egos.isEmpty() ? Watchlist.of(settings) : new Watchlist(egos));
        EdgeFile input = EdgeFile.read(file, settings);
        Windows windows = EgoSettings.windows(settings);
        OpenWindows open = new OpenWindows(windows);
        open.addAll(input.edges());
        try (JsonLines out = jsonOutput()) {
            open.close(Long.MAX_VALUE, graph -> {
                String start =
                        Instant.ofEpochMilli(windows.start(graph.window())).toString();
                String end = Instant.ofEpochMilli(windows.end(graph.window())).toString();
                assembler.snapshots(
                        graph,
                        (ego, snapshot) -> out.write(JsonLines.object(
                                "ego",
                                ego.id(),
                                "start",
                                start,
                                "end",
                                end,
                                "alters",
                                snapshot.degree(),
                                "capped",
                                snapshot.isCapped(),
                                "edges",
                                snapshot.edges(ego))));
            });
        }
        System.err.println(input.summary());
    }
}
