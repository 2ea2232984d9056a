package io.egoshift.formats.wire;

import io.egoshift.avro.AlertRecord;
import io.egoshift.avro.CountsRecord;
import io.egoshift.avro.EdgeRecord;
import io.egoshift.avro.RejectRecord;
import io.egoshift.avro.SegmentRecord;
import io.egoshift.core.graph.Edge;
import io.egoshift.formats.Rejection;
import io.egoshift.formats.field.AvroInput;
import io.egoshift.formats.result.JsonLines;
import io.egoshift.settings.FormatSettings;
import io.egoshift.settings.KafkaSettings;
import io.egoshift.settings.Settings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificDatumReader;
import org.apache.avro.specific.SpecificDatumWriter;
import org.apache.avro.specific.SpecificRecordBase;
import org.jspecify.annotations.Nullable;

/**
 * Writes egoshift's results in the output format, and reads them back. Records of the edges topic are read in the input
 * format. Either may wait for the schema registry. Not thread-safe.
 */
public final class RecordCodec {
    private static final List<Schema> SCHEMAS = List.of(
            SegmentRecord.getClassSchema(),
            AlertRecord.getClassSchema(),
            RejectRecord.getClassSchema(),
            CountsRecord.getClassSchema(),
            EdgeRecord.getClassSchema());
    private static final List<byte[]> HEADERS =
            SCHEMAS.stream().map(Framing::singleObject).toList();

    private record Destination(String topic, Class<?> type) {}

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Encoding(byte[] header, SpecificDatumWriter<SpecificRecordBase> writer) {}

    private final Settings settings;
    private final FormatSettings.Output format;
    private final String edgesTopic;
    private final @Nullable Registry registry;
    private final Map<Destination, Encoding> encodings = new HashMap<>();
    private final Map<Schema, SpecificDatumReader<SpecificRecordBase>> readers = new HashMap<>();
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final BinaryEncoder encoder = EncoderFactory.get().binaryEncoder(bytes, null);
    private final AvroInput input = new AvroInput();
    private @Nullable EdgeDecoder edges;

    public RecordCodec(Settings settings) {
        this.settings = settings;
        format = settings.get(FormatSettings.OUTPUT);
        edgesTopic = settings.get(KafkaSettings.EDGES_TOPIC);
        registry = format == FormatSettings.Output.AVRO_CONFLUENT ? new Registry(settings) : null;
    }

    public byte[] encode(String topic, SpecificRecordBase record) {
        if (format == FormatSettings.Output.JSON) {
            return JsonLines.bytesOf(record);
        }
        Encoding encoding = encodings.computeIfAbsent(
                new Destination(topic, record.getClass()),
                key -> new Encoding(
                        header(topic, record),
                        new SpecificDatumWriter<>(record.getSchema(), record.getSpecificData())));
        try {
            bytes.reset();
            encoder.writeFixed(encoding.header());
            encoding.writer().write(record, encoder);
            encoder.flush();
            return bytes.toByteArray();
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    /** Decodes a record whose stamp is not known. */
    public SpecificRecordBase decode(String topic, byte @Nullable [] value) throws Rejection {
        return decode(topic, value, -1);
    }

    public SpecificRecordBase decode(String topic, byte @Nullable [] value, long stamp) throws Rejection {
        if (value == null) {
            throw EdgeDecoder.tombstone();
        }
        if (topic.equals(edgesTopic)) {
            edges = edges == null ? new EdgeDecoder(settings) : edges;
            Edge edge = edges.decode(value, stamp);
            return new EdgeRecord(edge.source(), edge.target(), Instant.ofEpochMilli(edge.time()));
        }
        try {
            return result(value);
        } catch (IOException
                | AvroRuntimeException
                | IndexOutOfBoundsException
                | UnsupportedOperationException broken) {
            throw new Rejection(
                    Rejection.Reason.UNDECODABLE,
                    "not one of egoshift's results: check output-format, or if it is an edge, edges-topic");
        }
    }

    private byte[] header(String topic, SpecificRecordBase record) {
        // Counts are a replay's own notes, which have no place in the user's registry.
        if (format == FormatSettings.Output.AVRO || record instanceof CountsRecord) {
            return Framing.singleObject(record.getSchema());
        }
        return registry == null ? Framing.BARE : Framing.confluent(registry.idOf(topic, record.getSchema()));
    }

    /** JSON and single objects say what they are, so they are read whatever the output format. */
    private SpecificRecordBase result(byte[] value) throws IOException, Rejection {
        if (value.length > 0 && value[0] == '{') {
            return JsonRecords.read(value, SCHEMAS);
        }
        if (registry != null && Framing.isConfluent(value)) {
            Schema written = registry.schema(Framing.confluentId(value));
            if (fits(written, value, Framing.CONFLUENT_BYTES)) {
                return read(written, value, Framing.CONFLUENT_BYTES);
            }
        }
        for (int i = 0; i < SCHEMAS.size(); i++) {
            byte[] header = format == FormatSettings.Output.AVRO_BARE && !Framing.isSingleObject(value)
                    ? Framing.BARE
                    : HEADERS.get(i);
            if (Framing.startsWith(value, header) && fits(SCHEMAS.get(i), value, header.length)) {
                return read(SCHEMAS.get(i), value, header.length);
            }
        }
        throw new IOException("no schema fits");
    }

    /** Avro's readers allocate whatever length a record claims, so each record is walked first. */
    private boolean fits(Schema schema, byte[] value, int start) {
        try {
            input.open(value, start, value.length - start);
            input.skip(schema);
            return input.decoder().isEnd();
        } catch (IOException | IndexOutOfBoundsException corrupt) {
            return false;
        }
    }

    private SpecificRecordBase read(Schema written, byte[] value, int start) throws IOException {
        Schema own = SCHEMAS.stream()
                .filter(schema -> schema.getFullName().equals(written.getFullName()))
                .findAny()
                .orElseThrow(() -> new IOException("not one of our schemas"));
        input.open(value, start, value.length - start);
        return readers.computeIfAbsent(
                        written, key -> new SpecificDatumReader<>(written, own, SpecificData.getForSchema(own)))
                .read(null, input.decoder());
    }
}
