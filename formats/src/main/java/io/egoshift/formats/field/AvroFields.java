package io.egoshift.formats.field;

import io.egoshift.formats.EdgeRules;
import io.egoshift.formats.Rejection;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.avro.Schema;

/** Picks an edge's fields out of Avro records of one schema. The schema is compiled once into steps that read or skip. */
public final class AvroFields {
    private static final int MOST_PATHS = 10_000;

    private interface Step {
        void read(AvroInput in, RawEdge edge) throws IOException;
    }

    private final List<String> given;
    private final List<String> paths;
    private final ZoneId zone;
    private final Step root;

    /** Refuses a schema that lacks the columns. Dates and local timestamps are in the zone. */
    public AvroFields(Schema schema, Columns columns, ZoneId zone) {
        this.given = columns.given();
        List<String> names = new ArrayList<>();
        collectPaths(schema, "", new ArrayDeque<>(), names);
        List<String> distinct = names.stream().distinct().toList();
        this.paths =
                IntStream.of(columns.among(distinct)).mapToObj(distinct::get).toList();
        this.zone = zone;
        this.root = compile(schema, "");
    }

    /** Reads one record. A bad field is left in the edge, so that the input stays at a record's boundary. */
    public void read(AvroInput in, RawEdge edge) throws IOException {
        try {
            root.read(in, edge);
        } catch (IndexOutOfBoundsException pastTheEnd) {
            throw new IOException("the record is cut short", pastTheEnd);
        }
    }

    private void collectPaths(Schema schema, String path, Deque<Schema> around, List<String> paths) {
        if (schema.isUnion()) {
            schema.getTypes().forEach(branch -> collectPaths(branch, path, around, paths));
        } else if (schema.getType() == Schema.Type.RECORD) {
            if (around.stream().noneMatch(outer -> outer.getFullName().equals(schema.getFullName()))
                    && paths.size() < MOST_PATHS) {
                around.push(schema);
                schema.getFields().forEach(field -> collectPaths(field.schema(), join(path, field), around, paths));
                around.pop();
            }
        } else if (schema.getType() != Schema.Type.NULL) {
            paths.add(path);
        }
    }

    /** The path of a field, by its former name if that is the one that the user gave. */
    private String join(String path, Schema.Field field) {
        String prefix = path.isEmpty() ? "" : path + ".";
        return field.aliases().stream()
                .map(alias -> prefix + alias)
                .filter(former -> given.stream().anyMatch(wanted -> (wanted + ".").startsWith(former + ".")))
                .findFirst()
                .orElse(prefix + field.name());
    }

    private Step compile(Schema schema, String path) {
        int field = paths.indexOf(path);
        boolean leadsOn = path.isEmpty() || paths.stream().anyMatch(wanted -> wanted.startsWith(path + "."));
        if (schema.isUnion() && (field >= 0 || leadsOn)) {
            Step[] branches = schema.getTypes().stream()
                    .map(branch -> compile(branch, path))
                    .toArray(Step[]::new);
            return (in, edge) -> branches[in.index(branches.length)].read(in, edge);
        }
        if (schema.getType() == Schema.Type.RECORD && leadsOn) {
            Step[] steps = schema.getFields().stream()
                    .map(each -> compile(each.schema(), join(path, each)))
                    .toArray(Step[]::new);
            return (in, edge) -> {
                for (Step step : steps) {
                    step.read(in, edge);
                }
            };
        }
        if (field < 0) {
            return (in, edge) -> in.skip(schema);
        }
        String logicalType = Objects.requireNonNullElse(schema.getProp("logicalType"), "");
        return field == RawEdge.TIME && !logicalType.isEmpty() ? time(schema, logicalType) : plain(schema, field);
    }

    private Step plain(Schema schema, int field) {
        return switch (schema.getType()) {
            case NULL -> (in, edge) -> {};
            case INT, LONG ->
                (in, edge) -> edge.set(field, Long.toString(in.decoder().readLong()));
            case STRING ->
                (in, edge) -> {
                    String text = in.string();
                    if (text == null) {
                        edge.spoil(
                                field == RawEdge.TIME
                                        ? TimeFormat.unreadable("...", "of a sane length")
                                        : EdgeRules.idTooLong());
                    } else {
                        edge.set(field, text);
                    }
                };
            case ENUM ->
                (in, edge) -> edge.set(
                        field,
                        schema.getEnumSymbols()
                                .get(in.index(schema.getEnumSymbols().size())));
            case DOUBLE -> (in, edge) -> edge.set(field, decimal(in.decoder().readDouble()));
            default ->
                "uuid".equals(schema.getProp("logicalType"))
                                && schema.getType() == Schema.Type.FIXED
                                && schema.getFixedSize() == 16
                        ? uuid(field)
                        : unusable(schema, field);
        };
    }

    private Step time(Schema schema, String logicalType) {
        if (schema.getType() != Schema.Type.LONG && schema.getType() != Schema.Type.INT) {
            return plain(schema, RawEdge.TIME);
        }
        return switch (logicalType) {
            case "timestamp-millis" -> (in, edge) -> edge.setMillis(in.decoder().readLong());
            case "timestamp-micros" ->
                (in, edge) -> edge.setMillis(Math.floorDiv(in.decoder().readLong(), 1000));
            case "timestamp-nanos" ->
                (in, edge) -> edge.setMillis(Math.floorDiv(in.decoder().readLong(), 1_000_000));
            case "local-timestamp-millis" ->
                (in, edge) -> edge.setMillis(local(in.decoder().readLong()));
            case "local-timestamp-micros" ->
                (in, edge) -> edge.setMillis(local(Math.floorDiv(in.decoder().readLong(), 1000)));
            case "local-timestamp-nanos" ->
                (in, edge) -> edge.setMillis(local(Math.floorDiv(in.decoder().readLong(), 1_000_000)));
            case "date" ->
                (in, edge) ->
                        edge.setMillis(local(TimeUnit.DAYS.toMillis(in.decoder().readInt())));
            case "time-millis", "time-micros" -> unusable(schema, RawEdge.TIME);
            default -> plain(schema, RawEdge.TIME);
        };
    }

    private long local(long millis) {
        if (millis < -EdgeRules.LATEST || millis > EdgeRules.LATEST) {
            return millis;
        }
        return Instant.ofEpochMilli(millis)
                .atZone(ZoneOffset.UTC)
                .withZoneSameLocal(zone)
                .toInstant()
                .toEpochMilli();
    }

    private static String decimal(double value) {
        return Double.isFinite(value)
                ? BigDecimal.valueOf(value).stripTrailingZeros().toPlainString()
                : "";
    }

    private static Step uuid(int field) {
        return (in, edge) -> {
            byte[] bytes = new byte[16];
            in.decoder().readFixed(bytes);
            ByteBuffer halves = ByteBuffer.wrap(bytes);
            edge.set(field, new UUID(halves.getLong(), halves.getLong()).toString());
        };
    }

    private Step unusable(Schema schema, int field) {
        Rejection fault = new Rejection(
                field == RawEdge.TIME ? Rejection.Reason.BAD_TIME : Rejection.Reason.UNDECODABLE,
                "the field %s has the type %s, which cannot be %s"
                        .formatted(
                                paths.get(field),
                                Objects.requireNonNullElse(
                                        schema.getProp("logicalType"),
                                        schema.getType().getName()),
                                field == RawEdge.TIME ? "a time" : "an id"));
        return (in, edge) -> {
            in.skip(schema);
            edge.spoil(fault);
        };
    }
}
