package io.egoshift.backtest;

import io.egoshift.avro.AlertRecord;
import io.egoshift.formats.Tally;
import io.egoshift.formats.result.JsonLines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Writes a replay's results as files in a folder. */
public final class ResultFolder {
    private ResultFolder() {}

    public static void write(Results results, Path folder) throws IOException {
        Files.createDirectories(folder);
        List<AlertRecord> alerts = results.alerts();
        writeLines(folder.resolve("alerts.jsonl"), alerts);
        writeLines(folder.resolve("segments.jsonl"), results.segments());
        Tally tally = results.tally();
        writeLines(
                folder.resolve("run.json"),
                List.of(JsonLines.object(
                        "read",
                        tally.read(),
                        "used",
                        tally.used,
                        "filtered",
                        tally.filtered,
                        "late",
                        tally.late,
                        "rejected",
                        tally.rejected,
                        "egos",
                        results.egos(),
                        "snapshots",
                        results.snapshots(),
                        "alerts",
                        alerts.size())));
    }

    private static void writeLines(Path file, List<?> values) throws IOException {
        try (JsonLines out = new JsonLines(Files.newOutputStream(file))) {
            values.forEach(out::write);
        }
    }
}
