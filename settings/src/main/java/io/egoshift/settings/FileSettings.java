package io.egoshift.settings;

import io.egoshift.core.InvalidInputException;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** How a file of edges is read. */
public final class FileSettings {
    public static final Setting<List<String>> COLUMNS = new Setting<>(
            "columns",
            "S,T,TIME",
            null,
            FileSettings::columns,
            "The source, target and time: header names or positions from 1.");
    public static final Setting<String> TIME_FORMAT = new Setting<>(
            "time-format",
            "FORMAT",
            null,
            text -> text,
            "seconds, millis, micros, iso, year, or a DateTimeFormatter pattern. Needed only where a file is ambiguous.");

    static final List<Setting<?>> ALL = List.of(COLUMNS, TIME_FORMAT);

    private FileSettings() {}

    private static List<String> columns(String text) {
        List<String> names = Stream.of(text.split(",", -1)).map(String::strip).toList();
        if (names.size() != 3 || Set.copyOf(names).size() != 3 || names.contains("")) {
            throw new InvalidInputException("name three different columns, such as 1,2,4 or sender,recipient,date");
        }
        return names;
    }
}
