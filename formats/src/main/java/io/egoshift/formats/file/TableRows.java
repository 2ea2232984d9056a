package io.egoshift.formats.file;

import io.egoshift.core.InvalidInputException;
import io.egoshift.core.graph.EdgeList;
import io.egoshift.formats.Rejection;
import io.egoshift.formats.field.Cells;
import io.egoshift.formats.field.RawEdge;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;

/** A file of delimited text. */
final class TableRows implements Rows {
    private final Lines lines;
    private final Charset charset;
    private final Table table;
    private final int[] indexes;
    private final boolean[] numericIds;
    private final RowSplitter rows;
    private final String commentMarks;
    private final boolean marksAreCertain;
    private long position;
    private long edgeLikeComment;

    TableRows(Source source, Table table, String commentMarks, boolean marksAreCertain) throws IOException {
        this.lines = source.lines();
        this.charset = source.charset();
        this.table = table;
        this.indexes = table.indexes().stream().mapToInt(Integer::intValue).toArray();
        this.numericIds = new boolean[] {
            table.numericIds().contains(indexes[0]), table.numericIds().contains(indexes[1])
        };
        this.rows = new RowSplitter(lines, table.separator());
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
            String text = !line.isEmpty() && line.charAt(0) == 0xFEFF ? line.substring(1) : line;
            if (Lines.isComment(text, commentMarks)) {
                noteComment(text);
                continue;
            }
            List<String> cells = rows.split(text);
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
        return rows.text().getBytes(charset);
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
        for (int field = RawEdge.SOURCE; field <= RawEdge.TARGET; field++) {
            int index = indexes[field];
            if (index < cells.size()) {
                cells.set(index, IdCells.id(cells.get(index), numericIds[field]));
            }
        }
        Cells.pick(cells, indexes, edge);
    }

    private void noteComment(String text) {
        if (edgeLikeComment == 0
                && text.length() > 1
                && Character.isLetterOrDigit(text.charAt(1))
                && !Lines.isTooLong(text)) {
            try {
                List<String> cells = new Cells(table.separator()).split(text);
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
