package io.egoshift.settings;

import java.util.List;

/** How records on topics are encoded. */
public final class FormatSettings {
    public enum Output {
        AVRO
    }

    public static final Setting<Output> OUTPUT =
            new Setting<>("output-format", "FORMAT", "avro", Parsers.choice(Output.class), "How results are encoded.");
    static final List<Setting<?>> ALL = List.of(OUTPUT);

    private FormatSettings() {}
}
