package io.egoshift.formats.result;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import io.egoshift.core.graph.Pair;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.generic.IndexedRecord;
import org.jspecify.annotations.Nullable;

/** Writes values as JSON, one a line: Avro records, maps, lists and pairs of them, with times in ISO-8601. */
public final class JsonLines implements Closeable {
    private static final JsonFactory FACTORY = new JsonFactoryBuilder()
            .rootValueSeparator((String) null)
            .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
            .build();

    private final JsonGenerator json;

    public JsonLines(OutputStream out) throws IOException {
        json = FACTORY.createGenerator(out);
    }

    /** One value, with no line break after it. */
    public static byte[] bytesOf(Object value) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JsonLines out = new JsonLines(bytes)) {
            out.writeValue(value);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return bytes.toByteArray();
    }

    /** An object that keeps its fields in the order given: name, value, name, value. */
    public static Map<String, Object> object(Object... namesAndValues) {
        Map<String, Object> fields = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            fields.put((String) namesAndValues[i], namesAndValues[i + 1]);
        }
        return fields;
    }

    public void write(Object value) {
        try {
            writeValue(value);
            json.writeRaw('\n');
        } catch (IOException fault) {
            throw new UncheckedIOException(fault);
        }
    }

    public void flush() throws IOException {
        json.flush();
    }

    @Override
    public void close() throws IOException {
        json.close();
    }

    private void writeValue(@Nullable Object value) throws IOException {
        // Classes are tested before interfaces, which are many times slower to rule out.
        if (value instanceof String text) {
            json.writeString(text);
        } else if (value instanceof Number || value instanceof Boolean) {
            json.writeObject(value);
        } else if (value instanceof Pair pair) {
            writeList(List.of(pair.first(), pair.second()));
        } else if (value instanceof List<?> items) {
            writeList(items);
        } else if (value instanceof Instant || value instanceof CharSequence) {
            json.writeString(value.toString());
        } else if (value instanceof IndexedRecord record) {
            writeRecord(record);
        } else if (value instanceof Map<?, ?> fields) {
            json.writeStartObject();
            for (Map.Entry<?, ?> field : fields.entrySet()) {
                json.writeFieldName(field.getKey().toString());
                writeValue(field.getValue());
            }
            json.writeEndObject();
        } else if (value instanceof ByteBuffer bytes) {
            // One character a byte, as in Avro's own JSON.
            json.writeString(
                    StandardCharsets.ISO_8859_1.decode(bytes.duplicate()).toString());
        } else {
            json.writeObject(value);
        }
    }

    private void writeList(List<?> items) throws IOException {
        json.writeStartArray();
        for (int i = 0; i < items.size(); i++) {
            writeValue(items.get(i));
        }
        json.writeEndArray();
    }

    private void writeRecord(IndexedRecord record) throws IOException {
        json.writeStartObject();
        for (Schema.Field field : record.getSchema().getFields()) {
            json.writeFieldName(field.name());
            writeValue(record.get(field.pos()));
        }
        json.writeEndObject();
    }
}
