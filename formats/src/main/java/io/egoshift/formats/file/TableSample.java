package io.egoshift.formats.file;

import static java.util.Objects.requireNonNull;

import io.egoshift.core.InvalidInputException;
import io.egoshift.formats.Rejection;
import io.egoshift.formats.field.Cells;
import io.egoshift.formats.field.Columns;
import io.egoshift.formats.field.Decimals;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The first rows of a delimited file, split at one separator, and what they say of its shape. */
final class TableSample {
    /** In order of preference, since a comma or a space is the likeliest to be part of a cell. */
    private static final List<Character> SEPARATORS = List.of('\t', ';', ',', '|', Cells.BLANKS);

    private static final Pattern TIME_LIKE = Pattern.compile(
            "[+-]?\\.?\\d[\\d.,eE+-]*|\\d{1,4}[-/. ]\\w{1,9}[-/. ,]+\\d.*|\\p{Alpha}{3,9},? +(\\p{Alpha}{3} +)?\\d{1,2}\\b.*\\d{4}.*");

    private static final int HEADER_WITHIN_ROWS = 50;
    private static final int ROWS_FOR_EVIDENCE = 100;

    private record Row(long line, List<String> cells) {
        String cell(int index) {
            return index < cells.size() ? cells.get(index) : "";
        }

        /** Without the empty cells that a trailing separator leaves. */
        int width() {
            int width = cells.size();
            while (width > 0 && cells.get(width - 1).isEmpty()) {
                width--;
            }
            return width;
        }
    }

    private final char separator;
    private final Columns columns;
    private final List<Row> rows = new ArrayList<>();
    private final List<Row> leadingComments = new ArrayList<>();
    private final int width;

    private TableSample(List<Lines.Line> lines, char separator, Columns columns, String commentMarks)
            throws IOException {
        this.separator = separator;
        this.columns = columns;
        readRows(lines, commentMarks);
        Map<Integer, Integer> widths = new TreeMap<>();
        rows.stream()
                .map(Row::width)
                .filter(each -> each >= columns.count())
                .forEach(each -> widths.merge(each, 1, Integer::sum));
        width = widths.entrySet().stream()
                .max(Map.Entry.<Integer, Integer>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .map(Map.Entry::getKey)
                .orElse(0);
    }

    /** The sample under the separator that makes most sense of it. */
    static TableSample best(List<Lines.Line> lines, Columns columns, String commentMarks) throws IOException {
        TableSample best = null;
        int bestSense = -1;
        for (char separator : SEPARATORS) {
            if (separator == Cells.BLANKS
                    ? bestSense < 2 || (bestSense < 3 && columns.count() > 2)
                    : lines.stream().anyMatch(line -> line.text().indexOf(separator) >= 0)) {
                TableSample sample = new TableSample(lines, separator, columns, commentMarks);
                int sense = sample.sense();
                if (sense > bestSense) {
                    best = sample;
                    bestSense = sense;
                }
            }
        }
        return requireNonNull(best);
    }

    /** Refuses a shape that leaves doubt about the columns. */
    Table table() {
        Optional<Row> named = namedHeader();
        if (named.isPresent()) {
            return table(
                    named.get().line(),
                    named.get().cells(),
                    columns.among(named.get().cells()));
        }
        if (rows.isEmpty()) {
            return table(0, List.of(), IntStream.range(0, columns.count()).toArray());
        }
        if (!columns.given().isEmpty() && !columns.arePositions()) {
            Row first = rows.stream()
                    .filter(row -> row.width() >= width)
                    .findFirst()
                    .orElse(rows.get(0));
            columns.among(first.cells());
        }
        int[] indexes = columns.positions();
        List<Row> above = rowsAboveData(indexes);
        Optional<Row> header =
                above.stream().filter(row -> row.width() >= width).reduce((first, second) -> second);
        if (columns.given().isEmpty()) {
            checkUnnamed(header);
        }
        int needed = IntStream.of(indexes).max().orElse(0) + 1;
        if (rows.stream().allMatch(row -> row.cells().size() < needed)) {
            throw new InvalidInputException("its rows have fewer than %d columns, and an edge needs %s"
                    .formatted(
                            needed, columns.count() > 2 ? "a source, a target and a time" : "a source and a target"));
        }
        return table(
                above.isEmpty() ? 0 : above.get(above.size() - 1).line(),
                header.map(Row::cells).orElse(List.of()),
                indexes);
    }

    private void readRows(List<Lines.Line> sample, String commentMarks) throws IOException {
        Lines lines =
                new Lines(new StringReader(sample.stream().map(Lines.Line::text).collect(Collectors.joining("\n"))));
        RowSplitter splitter = new RowSplitter(lines, separator);
        for (String line = lines.next(); line != null; line = lines.next()) {
            boolean comment = Lines.isComment(line, commentMarks);
            try {
                List<String> cells =
                        comment ? new Cells(separator).split(line.stripLeading().substring(1)) : splitter.split(line);
                if (cells != null && !TableRows.isEmpty(cells) && (!comment || rows.isEmpty())) {
                    // Between blanks, a lone # after the columns begins a remark.
                    int remark = separator == Cells.BLANKS ? cells.indexOf("#") : -1;
                    long lastLine = sample.get((int) lines.number() - 1).number();
                    (comment ? leadingComments : rows)
                            .add(new Row(
                                    lastLine,
                                    List.copyOf(remark < columns.count() ? cells : cells.subList(0, remark))));
                }
            } catch (Rejection unreadable) {
                // It says nothing of the shape.
            }
        }
    }

    private Table table(long skippedLines, List<String> header, int[] indexes) {
        List<Row> data = rows.stream().filter(row -> row.line() > skippedLines).toList();
        List<Integer> numericIds = IntStream.of(indexes)
                .limit(2)
                .filter(index -> IdCells.areNumbers(
                        data.stream().map(row -> row.cell(index)).toList()))
                .boxed()
                .toList();
        int most = !header.isEmpty() ? header.size() : columns.arePositions() ? Integer.MAX_VALUE : Math.max(width, 3);
        int time = indexes[indexes.length - 1];
        String timeName =
                time < header.size() ? header.get(time) : columns.arePositions() ? "column " + (time + 1) : "";
        return new Table(
                separator,
                skippedLines,
                header,
                most,
                IntStream.of(indexes).boxed().toList(),
                numericIds,
                timeName);
    }

    /** 4 for a header that names the columns, 3 for rows that are wide enough and hold times, 2 if just wide enough. */
    private int sense() {
        if (namedHeader().isPresent()) {
            return 4;
        }
        List<Row> wide = rows.stream()
                .filter(row -> row.cells().size() >= columns.count())
                .toList();
        if (2 * wide.size() < rows.size() || wide.isEmpty()) {
            return wide.isEmpty() ? 0 : 1;
        }
        long timed = wide.stream()
                .filter(row -> row.cells().stream().anyMatch(TableSample::isTimeLike))
                .count();
        return columns.count() > 2 && 2 * timed >= wide.size() ? 3 : 2;
    }

    /** The row that names the columns. It may be a comment, as NumPy and SNAP write it. */
    private Optional<Row> namedHeader() {
        if (columns.arePositions()) {
            return Optional.empty();
        }
        for (Row row : rows.subList(0, Math.min(rows.size(), HEADER_WITHIN_ROWS))) {
            // A title such as "From A to B by date" has the words too, but not the rows' width.
            if (columns.areAmong(row.cells())
                    && (separator != Cells.BLANKS || isAsWideAsNext(row))
                    && !endpointsRecur(row)) {
                return Optional.of(row);
            }
            // Nothing below an edge is a header.
            if (columns.count() > 2
                    && separator != Cells.BLANKS
                    && row.width() == width
                    && recurs(row, new int[] {0, 1})
                    && row.cells().stream().anyMatch(TableSample::isTimeLike)) {
                break;
            }
        }
        return leadingComments.stream()
                .filter(row -> row.width() == width && columns.areAmong(row.cells()))
                .reduce((first, second) -> second);
    }

    private boolean isAsWideAsNext(Row row) {
        int next = rows.indexOf(row) + 1;
        return next == rows.size()
                || row.width() == width
                || row.width() == rows.get(next).width();
    }

    /** In a graph with no times, u,v is an edge and not a header if u or v is also a node. */
    private boolean endpointsRecur(Row row) {
        return columns.count() == 2
                && columns.given().isEmpty()
                && row.cell(0).length() == 1
                && recurs(row, new int[] {0, 1});
    }

    private boolean recurs(Row row, int[] indexes) {
        List<String> ends = Stream.of(row.cell(indexes[0]), row.cell(indexes[1]))
                .filter(id -> !id.isEmpty())
                .toList();
        return rows.stream()
                .anyMatch(other -> !other.cells().equals(row.cells())
                        && (ends.contains(other.cell(indexes[0])) || ends.contains(other.cell(indexes[1]))));
    }

    /** The title, and a header with unknown names. A first edge that is merely bad is neither, so it is counted. */
    private List<Row> rowsAboveData(int[] indexes) {
        Predicate<Row> numeric =
                row -> Decimals.isNumber(row.cell(indexes[0])) && Decimals.isNumber(row.cell(indexes[1]));
        Predicate<Row> isData;
        if (indexes.length > 2) {
            isData = row -> isTimeLike(row.cell(indexes[2])) && (separator != Cells.BLANKS || row.width() <= width);
        } else if (rows.size() > 2 && 10 * rows.stream().filter(numeric).count() > 6L * rows.size()) {
            isData = numeric;
        } else {
            isData = row -> row.width() >= 2;
        }
        int count = 0;
        while (count < Math.min(rows.size(), HEADER_WITHIN_ROWS)
                && !isData.or(numeric).test(rows.get(count))
                && !recurs(rows.get(count), indexes)) {
            count++;
        }
        return count == rows.size() || count == HEADER_WITHIN_ROWS ? List.of() : rows.subList(0, count);
    }

    private void checkUnnamed(Optional<Row> header) {
        if (header.isPresent() && (columns.count() > 2 || width > 2)) {
            columns.among(header.get().cells());
        }
        if (columns.count() == 2 && header.isEmpty() && firstRowStandsApart()) {
            throw new InvalidInputException(
                    "its first row, %s and %s, may be a header or an edge: give those names to %s if it is a header, or else 1,2"
                            .formatted(
                                    Rejection.quote(rows.get(0).cell(0)),
                                    Rejection.quote(rows.get(0).cell(1)),
                                    columns.flag()));
        }
        if (width > 3) {
            throw new InvalidInputException("it has %d columns and no header with the usual names: %s, such as 1,2%s"
                    .formatted(width, columns.advice(), columns.count() > 2 ? "," + width : ""));
        }
        if (width == 3 && timeSeemsFirst()) {
            throw new InvalidInputException(
                    "it has no header, and its first column looks more like the time than its last: %s, such as 2,3,1"
                            .formatted(columns.advice()));
        }
    }

    /** With no times to tell them apart, a header shows only in that its words are not nodes of any other row. */
    private boolean firstRowStandsApart() {
        int[] ends = {0, 1};
        return IntStream.of(ends)
                        .mapToObj(rows.get(0)::cell)
                        .allMatch(word -> word.length() > 2 && !Decimals.isNumber(word))
                && !recurs(rows.get(0), ends)
                && 2
                                * rows.stream()
                                        .limit(ROWS_FOR_EVIDENCE)
                                        .filter(row -> recurs(row, ends))
                                        .count()
                        > Math.min(rows.size(), ROWS_FOR_EVIDENCE);
    }

    /** Whether the last two columns share ids, while the first holds times and shares none. */
    private boolean timeSeemsFirst() {
        Set<String> middle = rows.stream().map(row -> row.cell(1)).collect(Collectors.toSet());
        long shared = rows.stream().filter(row -> middle.contains(row.cell(2))).count();
        boolean longFirst = rows.stream()
                .allMatch(row -> row.cell(0).length() >= 10
                        && row.cell(1).length() < 8
                        && row.cell(2).length() < 8);
        return (longFirst || (rows.size() >= ROWS_FOR_EVIDENCE && 10 * shared > rows.size()))
                && rows.stream().allMatch(row -> isTimeLike(row.cell(0)) && !middle.contains(row.cell(0)));
    }

    static boolean isTimeLike(String cell) {
        return cell.length() < 64
                && (Decimals.isNumber(cell) || TIME_LIKE.matcher(cell).matches());
    }
}
