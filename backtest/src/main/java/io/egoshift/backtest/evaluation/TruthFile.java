package io.egoshift.backtest.evaluation;

import io.egoshift.core.InvalidInputException;
import io.egoshift.formats.Rejection;
import io.egoshift.formats.field.Cells;
import io.egoshift.formats.file.Inputs;
import io.egoshift.formats.file.Moments;
import io.egoshift.settings.Settings;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads known changes: the columns {@code ego} and {@code at}, or with no header the first two. A row that cannot be
 * read stops the run, since a label that went missing would bend every score.
 */
public final class TruthFile {
    private static final List<Character> SEPARATORS = List.of('\t', ';', ',', '|', Cells.BLANKS);
    private static final Set<String> TIME_NAMES = Set.of("at", "time", "timestamp", "date");
    private static final int HEADER_WITHIN_LINES = 50;

    private record Shape(char separator, int firstLine, int ego, int at) {}

    private TruthFile() {}

    public static List<Change> read(String name, Settings settings) throws IOException {
        List<String> lines;
        try (BufferedReader in = Inputs.text(name)) {
            lines = in.lines().toList();
        }
        Shape shape = shapeOf(lines);
        Set<Change> changes = new LinkedHashSet<>();
        for (int i = shape.firstLine; i < lines.size(); i++) {
            List<String> cells = cells(lines.get(i), shape.separator);
            if (isBlank(lines.get(i)) || shape.equals(header(cells, shape.separator, shape.firstLine))) {
                continue;
            }
            try {
                if (cells.size() <= Math.max(shape.ego, shape.at)
                        || cells.get(shape.ego).isEmpty()) {
                    throw new InvalidInputException("write an ego and a time, as in alice,2024-03-01");
                }
                changes.add(new Change(cells.get(shape.ego), Moments.parse(cells.get(shape.at), settings)));
            } catch (InvalidInputException fault) {
                // An id may begin with # too, so only what is no change is a comment.
                if (!lines.get(i).startsWith("#")) {
                    throw new InvalidInputException(
                            "%s, line %d, %s: %s"
                                    .formatted(name, i + 1, Rejection.quote(lines.get(i)), fault.getMessage()),
                            fault);
                }
            }
        }
        if (changes.isEmpty()) {
            throw new InvalidInputException(name + " lists no change: write ego,at and then one change a line");
        }
        return List.copyOf(changes);
    }

    private static Shape shapeOf(List<String> lines) {
        for (int i = 0; i < Math.min(lines.size(), HEADER_WITHIN_LINES); i++) {
            for (char separator : SEPARATORS) {
                Shape named = header(cells(lines.get(i), separator), separator, i + 1);
                if (named != null) {
                    return named;
                }
            }
        }
        String first = lines.stream()
                .filter(line -> !isBlank(line) && !line.startsWith("#"))
                .findFirst()
                .orElse("");
        return new Shape(
                SEPARATORS.stream()
                        .filter(separator -> cells(first, separator).size() > 1)
                        .findFirst()
                        .orElse(','),
                0,
                0,
                1);
    }

    private static @Nullable Shape header(List<String> cells, char separator, int nextLine) {
        List<String> names =
                cells.stream().map(cell -> cell.toLowerCase(Locale.ROOT)).toList();
        int at = names.contains("at")
                ? names.indexOf("at")
                : IntStream.range(0, names.size())
                        .filter(i -> TIME_NAMES.contains(names.get(i)))
                        .findFirst()
                        .orElse(-1);
        return names.contains("ego") && at >= 0 ? new Shape(separator, nextLine, names.indexOf("ego"), at) : null;
    }

    private static boolean isBlank(String line) {
        return line.chars().allMatch(c -> c == '"' || SEPARATORS.contains((char) c));
    }

    /** None if the line is not well formed. */
    private static List<String> cells(String line, char separator) {
        try {
            return Objects.requireNonNullElse(new Cells(separator).split(line), List.of());
        } catch (Rejection malformed) {
            return List.of();
        }
    }
}
