package io.egoshift.formats.file;

import io.egoshift.formats.EdgeRules;
import io.egoshift.formats.Rejection;
import io.egoshift.formats.field.Columns;
import io.egoshift.formats.field.JsonFields;
import io.egoshift.formats.field.RawEdge;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** A file of JSON Lines. */
final class JsonRows implements Rows {
    private final Lines lines;
    private final Charset charset;
    private final JsonFields fields;
    private final String commentMarks;
    private String text = "";

    private JsonRows(Source source, List<String> paths, String commentMarks) throws IOException {
        this.lines = source.lines();
        this.charset = source.charset();
        this.fields = new JsonFields(paths);
        this.commentMarks = commentMarks;
    }

    /** Finds the columns among the fields of the first lines. */
    static Layout layout(Source source, List<Lines.Line> sample, Columns columns, String commentMarks) {
        Set<String> found = new LinkedHashSet<>();
        sample.forEach(line -> JsonFields.collectPaths(line.text(), found));
        List<String> names = List.copyOf(found);
        List<String> paths =
                IntStream.of(columns.among(names)).mapToObj(names::get).toList();
        return new Layout(() -> new JsonRows(source, paths, commentMarks), paths.get(paths.size() - 1));
    }

    @Override
    public boolean next(RawEdge edge) throws IOException, Rejection {
        for (String line = lines.next(); line != null; line = lines.next()) {
            if (!line.isBlank() && !Lines.isComment(line, commentMarks)) {
                text = line;
                if (Lines.isTooLong(line)) {
                    throw EdgeRules.recordTooLarge();
                }
                fields.read(line, edge);
                return true;
            }
        }
        return false;
    }

    @Override
    public long position() {
        return lines.number();
    }

    @Override
    public byte[] original() {
        return text.getBytes(charset);
    }

    @Override
    public void close() throws IOException {
        lines.close();
    }
}
