package io.egoshift.formats.wire;

import io.egoshift.avro.EdgeRecord;
import io.egoshift.core.graph.Edge;
import io.egoshift.formats.Rejection;
import io.egoshift.settings.Settings;
import java.io.IOException;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.message.BinaryMessageDecoder;
import org.jspecify.annotations.Nullable;

/** Reads edges from Kafka records' values. Not thread-safe. */
public final class EdgeDecoder {
    private final BinaryMessageDecoder<EdgeRecord> decoder = EdgeRecord.getDecoder();

    public EdgeDecoder(Settings settings) {}

    /** Decodes the value of a record with this Kafka stamp. */
    public Edge decode(byte @Nullable [] value, long stamp) throws Rejection {
        if (value == null) {
            throw new Rejection(Rejection.Reason.TOMBSTONE, "the record has no value");
        }
        try {
            EdgeRecord edge = decoder.decode(value);
            return new Edge(edge.getSource(), edge.getTarget(), edge.getTime().toEpochMilli());
        } catch (IOException | AvroRuntimeException | UnsupportedOperationException fault) {
            throw new Rejection(Rejection.Reason.UNDECODABLE, "not an Avro edge in single-object encoding");
        }
    }
}
