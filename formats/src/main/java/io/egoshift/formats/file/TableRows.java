package io.egoshift.formats.file;

import io.egoshift.core.InvalidInputException;
import io.egoshift.core.graph.EdgeList;
import io.egoshift.formats.EdgeRules;
import io.egoshift.formats.Rejection;
import io.egoshift.formats.field.Cells;
import io.egoshift.formats.field.RawEdge;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file of delimited text. */
final class TableRows implements Rows {
    private final Lines lines;
    private final Charset charset;
    private final Table table;
    private final int[] indexes;
    private final Cells splitter;
    private final String commentMarks;
    private final boolean marksAreCertain;
    private String text = "";
    private long position;
    private long joinsFrom;
    private long edgeLikeComment;

    TableRows(Source source, Table table, String commentMarks, boolean marksAreCertain) throws IOException {
        this.lines = source.lines();
        this.charset = source.charset();
        this.table = table;
        this.indexes = table.indexes().stream().mapToInt(Integer::intValue).toArray();
        this.splitter = new Cells(table.separator());
        this.commentMarks = commentMarks;
        this.marksAreCertain = marksAreCertain;
    }

    static boolean isEmpty(List<String> cells) {
        for (int i = 0; i < cells.size(); i++) {
            if (!cells.get(i).isEmpty()) {
                return false;
            }
        }
        return true;
    }

    @Override
    public boolean next(RawEdge edge) throws IOException, Rejection {
        for (String line = lines.next(); line != null; line = lines.next()) {
            position = lines.number();
            if (position <= table.skippedLines()) {
                continue;
            }
            // Files that were joined keep their byte-order marks and their headers.
            text = !line.isEmpty() && line.charAt(0) == 0xFEFF ? line.substring(1) : line;
            if (Lines.isComment(text, commentMarks)) {
                noteComment();
                continue;
            }
            List<String> cells = cells();
            if (!isEmpty(cells) && !cells.equals(table.header())) {
                pick(cells, edge);
                return true;
            }
        }
        return false;
    }

    @Override
    public long position() {
        return position;
    }

    @Override
    public byte[] original() {
        return text.getBytes(charset);
    }

    @Override
    public void verify(EdgeList edges) {
        if (edgeLikeComment > 0
                && !marksAreCertain
                && (edges.size() == 0
                        || edges.nodes().stream().anyMatch(node -> Lines.isComment(node.id(), commentMarks)))) {
            throw new InvalidInputException(
                    ("line %d may be a comment, or an edge whose first id begins with a comment's mark: "
                                    + "give --comments none to read such lines as edges, or --comments '%s' to skip them")
                            .formatted(edgeLikeComment, commentMarks));
        }
    }

    @Override
    public void close() throws IOException {
        lines.close();
    }

    private void pick(List<String> cells, RawEdge edge) throws Rejection {
        if (cells.size() > table.width()
                && TableSample.isTimeLike(cells.get(cells.size() - 1))
                && !Lines.isComment(cells.get(table.width()), commentMarks)) {
            throw new Rejection(
                    Rejection.Reason.UNDECODABLE,
                    "the row has %d cells and not %d, so its columns may have shifted"
                            .formatted(cells.size(), table.width()));
        }
        for (int i = 0; i < table.floatIds().size(); i++) {
            int index = table.floatIds().get(i);
            // Data frames write the id 7 as 7.0 once its column has a gap.
            if (index < cells.size() && cells.get(index).endsWith(".0")) {
                cells.set(index, cells.get(index).substring(0, cells.get(index).length() - 2));
            }
        }
        Cells.pick(cells, indexes, edge);
    }

    private List<String> cells() throws IOException, Rejection {
        if (Lines.isTooLong(text)) {
            throw EdgeRules.recordTooLarge();
        }
        List<String> cells = splitter.split(text);
        if (cells == null && position > joinsFrom) {
            cells = joinLines();
        }
        if (cells == null) {
            throw Cells.unclosedQuote();
        }
        return cells;
    }

    /** Reads on to the end of a quoted cell that holds line breaks. A stray quote must cost its own line and no other. */
    private @Nullable List<String> joinLines() throws IOException {
        List<String> taken = new ArrayList<>();
        try {
            for (long chars = text.length(); chars <= EdgeRules.LARGEST_RECORD_BYTES; ) {
                String line = lines.next();
                taken.add(line == null ? "" : line);
                if (line == null) {
                    break;
                }
                chars += line.length() + 32L;
                if (line.indexOf('"') >= 0 && splitter.split('"' + line) != null) {
                    String whole = text + "\n" + String.join("\n", taken);
                    List<String> cells = splitter.split(whole);
                    text = whole;
                    return cells;
                }
            }
        } catch (Rejection notAClosingQuote) {
            // The quote was a stray one.
        }
        joinsFrom = lines.number() - 1;
        lines.unread(taken);
        return null;
    }

    private void noteComment() {
        if (edgeLikeComment == 0
                && text.length() > 1
                && Character.isLetterOrDigit(text.charAt(1))
                && !Lines.isTooLong(text)) {
            try {
                List<String> cells = splitter.split(text);
                int last = indexes[indexes.length - 1];
                if (cells != null
                        && last < cells.size()
                        && (indexes.length == 2 || TableSample.isTimeLike(cells.get(last)))) {
                    edgeLikeComment = position;
                }
            } catch (Rejection notAnEdge) {
                // It is a comment, then.
            }
        }
    }
}
