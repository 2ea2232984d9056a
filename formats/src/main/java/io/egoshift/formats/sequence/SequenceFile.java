package io.egoshift.formats.sequence;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.egoshift.core.InvalidInputException;
import io.egoshift.core.graph.Node;
import io.egoshift.formats.file.Inputs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/**
 * Reads snapshots as {@code egonets} prints them: JSON objects with an {@code ego} and its {@code edges}. Direction,
 * repeats and self-loops are ignored, and so are other fields but {@code start} and {@code end}.
 */
public final class SequenceFile {
    private static final JsonFactory FACTORY = new JsonFactory();

    private final String name;
    private final JsonParser json;
    private final NodeNumbers nodes = new NodeNumbers();
    private final Map<String, List<Row>> rowsByEgo = new LinkedHashMap<>();

    private SequenceFile(String name, JsonParser json) {
        this.name = name.equals("-") ? "standard input" : name;
        this.json = json;
    }

    /** Each ego's sequence, in the order of the file.  */
    public static List<EgoSequence> read(String name) throws IOException {
        try (JsonParser json = FACTORY.createParser(Inputs.text(name))) {
            return new SequenceFile(name, json).readAll();
        }
    }

    private List<EgoSequence> readAll() throws IOException {
        try {
            for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
                // The objects may also stand in an array.
                if (token == JsonToken.START_OBJECT) {
                    readRow();
                } else if (token != JsonToken.START_ARRAY && token != JsonToken.END_ARRAY) {
                    throw mistake("this is not a snapshot; 'egoshift egonets' makes snapshots from a file of edges");
                }
            }
        } catch (JsonProcessingException fault) {
            throw mistake(
                    rowsByEgo.isEmpty()
                            ? "this is not a snapshot in JSON; 'egoshift egonets' makes snapshots from a file of edges"
                            : "this is not valid JSON, or the file is cut short");
        }
        if (rowsByEgo.isEmpty()) {
            throw new InvalidInputException(name + " holds no snapshots");
        }
        Node[] inTextOrder = nodes.renumberInTextOrder(rowsByEgo.values());
        return rowsByEgo.entrySet().stream()
                .map(ego -> new EgoSequence(ego.getKey(), ego.getValue(), inTextOrder))
                .toList();
    }

    private void readRow() throws IOException {
        String ego = null;
        long[] edges = null;
        String start = null;
        String end = null;
        for (String field = json.nextFieldName(); field != null; field = json.nextFieldName()) {
            json.nextToken();
            switch (field) {
                case "ego" -> ego = id();
                case "edges" -> edges = edges();
                case "start" -> start = json.getValueAsString();
                case "end" -> end = json.getValueAsString();
                default -> {}
            }
            json.skipChildren();
        }
        if (ego == null || edges == null) {
            throw mistake("the object has no '%s'; 'egoshift egonets' makes snapshots from a file of edges"
                    .formatted(ego == null ? "ego" : "edges"));
        }
        rowsByEgo.computeIfAbsent(ego, first -> new ArrayList<>()).add(new Row(edges, start, end));
    }

    private long[] edges() throws IOException {
        expectEdges(json.currentToken() == JsonToken.START_ARRAY);
        LongStream.Builder edges = LongStream.builder();
        while (json.nextToken() != JsonToken.END_ARRAY) {
            expectEdges(json.currentToken() == JsonToken.START_ARRAY);
            int one = nextNode();
            int other = nextNode();
            expectEdges(json.nextToken() == JsonToken.END_ARRAY);
            if (one != other) {
                edges.add(Row.edge(one, other));
            }
        }
        return edges.build().toArray();
    }

    private int nextNode() throws IOException {
        expectEdges(json.nextToken() != JsonToken.END_ARRAY);
        return nodes.of(id());
    }

    private String id() throws IOException {
        if (json.currentToken() != JsonToken.VALUE_STRING && json.currentToken() != JsonToken.VALUE_NUMBER_INT) {
            throw mistake("an id is a string or a whole number, not " + json.getText());
        }
        return json.getText().strip();
    }

    private void expectEdges(boolean holds) {
        if (!holds) {
            throw mistake("'edges' is an array of pairs of ids, such as [[\"a\",\"b\"],[\"a\",\"c\"]]");
        }
    }

    private InvalidInputException mistake(String what) {
        return new InvalidInputException(
                name + ", line " + json.currentLocation().getLineNr() + ": " + what);
    }
}
