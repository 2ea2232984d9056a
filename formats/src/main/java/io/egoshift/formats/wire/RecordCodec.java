package io.egoshift.formats.wire;

import io.egoshift.avro.AlertRecord;
import io.egoshift.avro.CountsRecord;
import io.egoshift.avro.EdgeRecord;
import io.egoshift.avro.RejectRecord;
import io.egoshift.avro.SegmentRecord;
import io.egoshift.formats.Rejection;
import io.egoshift.settings.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.message.BinaryMessageDecoder;
import org.apache.avro.message.BinaryMessageEncoder;
import org.apache.avro.message.MissingSchemaException;
import org.apache.avro.specific.SpecificRecordBase;
import org.jspecify.annotations.Nullable;

/** Writes and reads egoshift's own records in Avro's single-object encoding. Not thread-safe. */
public final class RecordCodec {
    private static final List<BinaryMessageDecoder<? extends SpecificRecordBase>> DECODERS = List.of(
            SegmentRecord.getDecoder(),
            AlertRecord.getDecoder(),
            EdgeRecord.getDecoder(),
            RejectRecord.getDecoder(),
            CountsRecord.getDecoder());

    private final Map<Schema, BinaryMessageEncoder<SpecificRecordBase>> encoders = new HashMap<>();

    public RecordCodec(Settings settings) {}

    public byte[] encode(String topic, SpecificRecordBase record) {
        try {
            return encoders.computeIfAbsent(
                            record.getSchema(), schema -> new BinaryMessageEncoder<>(record.getSpecificData(), schema))
                    .encode(record)
                    .array();
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    public SpecificRecordBase decode(String topic, byte @Nullable [] value) throws Rejection {
        if (value == null) {
            throw new Rejection(Rejection.Reason.TOMBSTONE, "the record has no value");
        }
        for (BinaryMessageDecoder<? extends SpecificRecordBase> decoder : DECODERS) {
            try {
                return decoder.decode(value);
            } catch (MissingSchemaException otherSchema) {
                // The next decoder may know it.
            } catch (IOException | AvroRuntimeException broken) {
                break;
            }
        }
        throw new Rejection(Rejection.Reason.UNDECODABLE, "not one of egoshift's records");
    }
}
