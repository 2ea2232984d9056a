package io.egoshift.formats.field;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.egoshift.formats.Rejection;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/** Picks an edge's fields out of a JSON object, in any letter case. A path such as {@code a.b} is a nested field or a dotted name. */
public final class JsonFields {
    private static final JsonFactory FACTORY =
            JsonFactory.builder().disable(JsonFactory.Feature.CHARSET_DETECTION).build();
    private static final int MOST_PATHS = 1000;

    private final String[] paths;

    public JsonFields(List<String> paths) {
        this.paths = paths.toArray(String[]::new);
    }

    /** Adds the paths of an object's plain values, as far as it can be read. */
    public static void collectPaths(String object, Set<String> paths) {
        try (JsonParser json = FACTORY.createParser(object)) {
            if (json.nextToken() == JsonToken.START_OBJECT) {
                collectPaths(json, "", paths);
            }
        } catch (IOException broken) {
            // It is rejected when its turn comes.
        }
    }

    public void read(String object, RawEdge edge) throws Rejection {
        try (JsonParser json = FACTORY.createParser(object)) {
            read(json, edge);
        } catch (IOException fault) {
            throw notAnObject();
        }
    }

    public void read(byte[] object, RawEdge edge) throws Rejection {
        int start =
                object.length > 3 && object[0] == (byte) 0xEF && object[1] == (byte) 0xBB && object[2] == (byte) 0xBF
                        ? 3
                        : 0;
        try (JsonParser json = FACTORY.createParser(object, start, object.length - start)) {
            read(json, edge);
        } catch (IOException fault) {
            throw notAnObject();
        }
    }

    private void read(JsonParser json, RawEdge edge) throws IOException, Rejection {
        if (json.nextToken() != JsonToken.START_OBJECT) {
            throw notAnObject();
        }
        readObject(json, "", edge, 0);
        if (json.nextToken() != null) {
            throw notAnObject();
        }
    }

    /** Returns the fields seen so far, one bit each. */
    private int readObject(JsonParser json, String prefix, RawEdge edge, int seenBefore) throws IOException, Rejection {
        int seen = seenBefore;
        for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
            String path = prefix.isEmpty() ? name : prefix + name;
            JsonToken token = json.nextToken();
            int field = fieldAt(path);
            if (field >= 0) {
                if ((seen & (1 << field)) != 0) {
                    throw new Rejection(
                            Rejection.Reason.UNDECODABLE, "the field " + Rejection.quote(path) + " occurs twice");
                }
                seen |= 1 << field;
                edge.set(field, text(json, token, field));
            } else if (token == JsonToken.START_OBJECT && leadsToField(path + ".")) {
                seen = readObject(json, path + ".", edge, seen);
            } else {
                json.skipChildren();
            }
        }
        return seen;
    }

    private int fieldAt(String path) {
        for (int field = 0; field < paths.length; field++) {
            if (paths[field].equals(path)) {
                return field;
            }
        }
        for (int field = 0; field < paths.length; field++) {
            if (paths[field].equalsIgnoreCase(path)) {
                return field;
            }
        }
        return -1;
    }

    private boolean leadsToField(String prefix) {
        for (String path : paths) {
            if (path.regionMatches(true, 0, prefix, 0, prefix.length())) {
                return true;
            }
        }
        return false;
    }

    private String text(JsonParser json, JsonToken token, int field) throws IOException, Rejection {
        String text = json.getText();
        if (token == JsonToken.VALUE_NULL) {
            return "";
        }
        if (token.isNumeric()) {
            // Data frames write the id 7 as 7.0 once its column has a gap.
            return text.endsWith(".0") ? text.substring(0, text.length() - 2) : text;
        }
        if (token != JsonToken.VALUE_STRING || !isWellFormed(text)) {
            throw new Rejection(
                    field == RawEdge.TIME ? Rejection.Reason.BAD_TIME : Rejection.Reason.UNDECODABLE,
                    "the field " + Rejection.quote(paths[field]) + " is neither text nor a number");
        }
        return text;
    }

    /** Half a surrogate pair cannot be stored as UTF-8, so ids that differ in one would merge. */
    private static boolean isWellFormed(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i))) {
                return UTF_8.newEncoder().canEncode(text);
            }
        }
        return true;
    }

    private static void collectPaths(JsonParser json, String prefix, Set<String> paths) throws IOException {
        for (String name = json.nextFieldName();
                name != null && paths.size() < MOST_PATHS;
                name = json.nextFieldName()) {
            if (json.nextToken() == JsonToken.START_OBJECT && prefix.length() < MOST_PATHS) {
                collectPaths(json, prefix + name + ".", paths);
            } else {
                String path = prefix + name;
                if (paths.stream().noneMatch(path::equalsIgnoreCase)) {
                    paths.add(path);
                }
                json.skipChildren();
            }
        }
    }

    private static Rejection notAnObject() {
        return new Rejection(Rejection.Reason.UNDECODABLE, "not one complete JSON object");
    }
}
