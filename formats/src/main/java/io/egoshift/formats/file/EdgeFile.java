package io.egoshift.formats.file;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import io.egoshift.avro.RejectRecord;
import io.egoshift.core.InvalidInputException;
import io.egoshift.core.graph.Edge;
import io.egoshift.core.graph.EdgeList;
import io.egoshift.formats.EdgeRules;
import io.egoshift.formats.Rejection;
import io.egoshift.formats.Tally;
import io.egoshift.settings.EgoSettings;
import io.egoshift.settings.FileSettings;
import io.egoshift.settings.Settings;
import java.io.BufferedReader;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** The edges of a delimited text file, without its self-loops, and what became of its rows. */
public record EdgeFile(EdgeList edges, Tally tally, List<RejectRecord> rejects) {
    private static final int SAMPLE_CHARS = 1 << 16;
    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?");

    public static EdgeFile read(String name, Settings settings) throws IOException {
        EdgeFile file = new EdgeFile(new EdgeList(), new Tally(), new ArrayList<>());
        List<String> columns = settings.find(FileSettings.COLUMNS).orElse(List.of("1", "2", "3"));
        int[] at = columns.stream()
                .mapToInt(column -> Integer.parseInt(column) - 1)
                .toArray();
        try (BufferedReader in = Inputs.text(name)) {
            in.mark(SAMPLE_CHARS);
            String first = Objects.requireNonNullElse(in.readLine(), "");
            in.reset();
            char separator = (char) "\t;,"
                    .chars()
                    .filter(mark -> first.indexOf(mark) >= 0)
                    .findFirst()
                    .orElse(' ');
            for (CsvRecord row : CsvReader.builder().fieldSeparator(separator).ofCsvRecord(in)) {
                try {
                    file.add(new Edge(row.getField(at[0]), row.getField(at[1]), time(row.getField(at[2]), settings)));
                } catch (DateTimeException | Rejection fault) {
                    if (row.getStartingLineNumber() > 1) {
                        throw new InvalidInputException(
                                "%s, line %d: %s".formatted(name, row.getStartingLineNumber(), fault.getMessage()),
                                fault);
                    }
                }
            }
        }
        return file;
    }

    private void add(Edge edge) throws Rejection {
        EdgeRules.check(edge, Long.MAX_VALUE);
        if (edge.isSelfLoop()) {
            tally.filtered++;
        } else {
            tally.used++;
            edges.add(edge.source(), edge.target(), edge.time());
        }
    }

    private static long time(String text, Settings settings) {
        if (NUMBER.matcher(text).matches()) {
            return (long) Math.floor(1000 * Double.parseDouble(text));
        }
        LocalDateTime local = text.length() == 10
                ? LocalDate.parse(text).atStartOfDay()
                : LocalDateTime.parse(text.replace(' ', 'T'));
        return local.atZone(settings.get(EgoSettings.ZONE)).toInstant().toEpochMilli();
    }
}
