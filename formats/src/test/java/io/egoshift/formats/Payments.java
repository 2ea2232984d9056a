package io.egoshift.formats;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;

/** A user's own Avro records: nested, with nullable and integer ids, and much to skip. */
public final class Payments {
    public static final String FIELDS = "payer.id,payee.id,at";

    private Payments() {}

    public static Schema schema(String timeType) {
        return new Schema.Parser().parse("""
                {"type": "record", "name": "Payment", "fields": [
                  {"name": "tags", "type": {"type": "map", "values": {"type": "array", "items": ["null", "double", "bytes"]}}},
                  {"name": "payer", "type": ["null", {"type": "record", "name": "Party", "fields": [
                    {"name": "id", "type": ["null", "long", "string"]},
                    {"name": "parent", "type": ["null", "Party"]}]}]},
                  {"name": "payee", "type": "Party"},
                  {"name": "at", "type": TIME},
                  {"name": "kind", "type": {"type": "enum", "name": "Kind", "symbols": ["CARD", "WIRE"]}}]}
                """.replace("TIME", timeType));
    }

    public static GenericRecord payment(Schema schema, Object payer, Object payee, Object at) {
        Schema party = schema.getField("payee").schema();
        return record(
                schema,
                Map.of("a", Arrays.asList(null, 1.5, ByteBuffer.allocate(3))),
                payer == null ? null : record(party, payer, record(party, "bank", null)),
                record(party, payee, null),
                at,
                new GenericData.EnumSymbol(schema.getField("kind").schema(), "WIRE"));
    }

    private static GenericRecord record(Schema schema, Object... values) {
        GenericRecord record = new GenericData.Record(schema);
        for (int i = 0; i < values.length; i++) {
            record.put(i, values[i]);
        }
        return record;
    }
}
