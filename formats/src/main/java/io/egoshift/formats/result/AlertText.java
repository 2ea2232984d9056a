package io.egoshift.formats.result;

import io.egoshift.avro.AlertRecord;
import io.egoshift.avro.AlterRecord;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Words an alert for people. */
public final class AlertText {
    private static final int NAMED = 3;
    private static final int LONGEST_NAME = 60;
    /** Controls, line breaks and direction overrides, with which an id could pass for something else. */
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\u202a-\\u202e\\u2066-\\u2069]");

    private AlertText() {}

    /** One line: whose circle changed, when, and how. */
    public static String of(AlertRecord alert) {
        return String.format(
                Locale.ROOT,
                "%s  %s changed circle (score %.1f): %s; %s; %d stayed",
                time(alert.getAt()),
                name(alert.getEgo()),
                alert.getScore(),
                group(alert.getJoinedCount(), "joined", alert.getJoined()),
                group(alert.getLeftCount(), "left", alert.getLeft()),
                alert.getStayedCount());
    }

    /** An id, made safe and short enough for one line of text. */
    public static String name(String id) {
        String shown = id.codePointCount(0, id.length()) > LONGEST_NAME
                ? id.substring(0, id.offsetByCodePoints(0, LONGEST_NAME)) + "..."
                : id;
        return UNPRINTABLE.matcher(shown).replaceAll("\ufffd");
    }

    private static String group(int count, String verb, List<AlterRecord> alters) {
        String names =
                alters.stream().limit(NAMED).map(alter -> name(alter.getId())).collect(Collectors.joining(", "));
        return count == 0
                ? "nobody " + verb
                : "%d %s (%s%s)".formatted(count, verb, names, count > NAMED ? ", ..." : "");
    }

    private static String time(Instant time) {
        return time.toString().replace("T00:00:00Z", "");
    }
}
