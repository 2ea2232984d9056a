package io.egoshift.formats.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.egoshift.avro.AlertRecord;
import io.egoshift.avro.CountsRecord;
import io.egoshift.avro.EdgeRecord;
import io.egoshift.avro.RejectRecord;
import io.egoshift.avro.SegmentRecord;
import io.egoshift.formats.Given;
import io.egoshift.formats.Rejection;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificRecordBase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecordCodecTest {
    @ParameterizedTest
    @ValueSource(strings = {"avro", "avro-bare", "json"})
    void everyResultIsReadBackAndDamageIsOnlyEverRejected(String format) throws Rejection {
        RecordCodec codec = new RecordCodec(Given.settings("output-format=" + format));
        Random random = new Random(3);
        for (int i = 0; i < 300; i++) {
            for (Schema schema : List.of(
                    SegmentRecord.getClassSchema(),
                    AlertRecord.getClassSchema(),
                    RejectRecord.getClassSchema(),
                    CountsRecord.getClassSchema())) {
                SpecificRecordBase record = (SpecificRecordBase) any(schema, random);
                byte[] value = codec.encode("results", record);
                assertThat(codec.decode("results", value)).isEqualTo(record);
                try {
                    codec.decode("results", Given.damaged(value, random));
                } catch (Rejection rejection) {
                    assertThat(rejection.reason()).isEqualTo(Rejection.Reason.UNDECODABLE);
                }
            }
        }
    }

    @Test
    void theEdgesTopicIsReadInTheInputFormat() throws Rejection {
        RecordCodec codec = new RecordCodec(Given.settings("input-format=csv", "input-time-format=kafka"));
        assertThat(codec.decode("egoshift.edges", "a,b".getBytes(UTF_8), 5))
                .isEqualTo(new EdgeRecord("a", "b", Instant.ofEpochMilli(5)));
    }

    private static Object any(Schema schema, Random random) {
        return switch (schema.getType()) {
            case RECORD -> {
                SpecificRecordBase record =
                        (SpecificRecordBase) SpecificData.get().newRecord(null, schema);
                schema.getFields().forEach(field -> record.put(field.pos(), any(field.schema(), random)));
                yield record;
            }
            case UNION ->
                any(schema.getTypes().get(random.nextInt(schema.getTypes().size())), random);
            case ARRAY ->
                Stream.generate(() -> any(schema.getElementType(), random))
                        .limit(random.nextInt(3))
                        .toList();
            case STRING -> "é\"😀" + random.nextInt(99);
            case BYTES -> ByteBuffer.wrap(new byte[] {0, (byte) random.nextInt()});
            case BOOLEAN -> random.nextBoolean();
            case DOUBLE -> random.nextDouble();
            case INT -> random.nextInt(999);
            case LONG ->
                schema.getLogicalType() == null
                        ? (Object) random.nextLong(1L << 40)
                        : Instant.ofEpochMilli(random.nextLong(1L << 41));
            case NULL -> null;
            default -> throw new AssertionError("the codec has not been tried with " + schema);
        };
    }
}
