package io.egoshift.formats.result;

import java.util.List;

/** The room left in one output record for its lists, whose items are kept in order for as long as they fit. */
final class Budget {
    /** Leaves room, under Kafka's default limit of 1 MiB, for the key and the other fields. */
    static final int RECORD_BYTES = 900_000;

    private int left;
    private boolean exceeded;

    Budget(int bytes) {
        left = bytes;
    }

    /** The bytes that an id takes in JSON, with its quotes and comma. In Avro it never takes more. */
    static int sizeOf(String id) {
        int bytes = 3;
        for (int i = 0; i < id.length(); i++) {
            char c = id.charAt(i);
            bytes += c < 0x20 || Character.isSurrogate(c)
                    ? 6
                    : c >= 0x800 ? 3 : c >= 0x80 || c == '"' || c == '\\' ? 2 : 1;
        }
        return bytes;
    }

    <T> List<T> fit(List<T> items, java.util.function.ToIntFunction<T> bytes) {
        for (int kept = 0; kept < items.size(); kept++) {
            int size = bytes.applyAsInt(items.get(kept));
            if (size > left) {
                exceeded = true;
                return items.subList(0, kept);
            }
            left -= size;
        }
        return items;
    }

    boolean exceeded() {
        return exceeded;
    }
}
