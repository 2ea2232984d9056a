package io.egoshift.formats.field;

import io.egoshift.formats.Rejection;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.function.LongFunction;

/** One way of writing times: a unit of Unix time, ISO-8601, years or a pattern. */
public record TimeFormat(TimeReader reader, LongFunction<String> writer, boolean isNumeric) {
    /** Times with no offset are in the zone. */
    public static TimeFormat named(String name, ZoneId zone) {
        return switch (name) {
            case "seconds" -> unix(3);
            case "millis" -> unix(0);
            case "micros" -> unix(-3);
            case "nanos" -> unix(-6);
            case "iso" ->
                new TimeFormat(
                        text -> IsoTime.millis(text, zone),
                        time -> Instant.ofEpochMilli(time).toString(),
                        false);
            case "year" ->
                new TimeFormat(
                        text -> startOfYear(text, zone),
                        time -> Integer.toString(
                                Instant.ofEpochMilli(time).atZone(zone).getYear()),
                        true);
            default -> TimePattern.of(name, zone);
        };
    }

    static Rejection unreadable(String text, String expected) {
        return new Rejection(Rejection.Reason.BAD_TIME, "the time " + Rejection.quote(text) + " is not " + expected);
    }

    /** Unix time in a unit of 10^digits milliseconds. */
    private static TimeFormat unix(int digits) {
        return new TimeFormat(
                text -> Decimals.floor(text, digits),
                time -> BigDecimal.valueOf(time, digits).stripTrailingZeros().toPlainString(),
                true);
    }

    private static long startOfYear(String text, ZoneId zone) throws Rejection {
        long year = Decimals.floor(text, 0);
        if (year < 1 || year > 9999 || !Decimals.isWhole(text)) {
            throw unreadable(text, "a year");
        }
        return LocalDate.of((int) year, 1, 1).atStartOfDay(zone).toInstant().toEpochMilli();
    }
}
