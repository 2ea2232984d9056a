package io.egoshift.formats.field;

import io.egoshift.formats.Rejection;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;

/**
 * Reads ISO-8601 dates and date-times as databases and spreadsheets also write them: with slashes, with a space for the
 * T, and with an offset such as Z, UTC, +01, +0100 or +01:00. It is several times faster than a DateTimeFormatter.
 */
final class IsoTime {
    private final String text;
    private int at;

    private IsoTime(String text) {
        this.text = text;
    }

    static long millis(String text, ZoneId zone) throws Rejection {
        try {
            return new IsoTime(text).read(zone);
        } catch (DateTimeException fault) {
            throw TimeFormat.unreadable(text, "an ISO-8601 date or time");
        }
    }

    private long read(ZoneId zone) throws Rejection {
        int year = number(4, 4);
        char mark = peek() == '/' || peek() == '.' ? peek() : '-';
        expect(take(mark));
        int month = number(1, 2);
        expect(take(mark));
        LocalDate date = LocalDate.of(year, month, number(1, 2));
        if (at == text.length()) {
            return date.atStartOfDay(zone).toEpochSecond() * 1000;
        }
        expect(take('T') || take(' ') || take('t'));
        int hour = number(1, 2);
        expect(take(':'));
        int minute = number(2, 2);
        boolean hasSeconds = take(':');
        LocalDateTime local = date.atTime(hour, minute, hasSeconds ? number(2, 2) : 0);
        int millis = hasSeconds && (take('.') || take(',')) ? fraction() : 0;
        return (at == text.length() ? local.atZone(zone).toEpochSecond() : local.toEpochSecond(offset())) * 1000
                + millis;
    }

    private ZoneOffset offset() throws Rejection {
        take(' ');
        int hours = 0;
        int minutes = 0;
        if (text.startsWith("UTC", at) || text.startsWith("GMT", at)) {
            at += 3;
        } else if (!take('Z') && !take('z')) {
            int sign = take('-') ? -1 : 1;
            expect(sign < 0 || take('+'));
            hours = sign * number(2, 2);
            minutes = take(':') || isDigit() ? sign * number(2, 2) : 0;
        }
        // Java adds the zone's name in brackets, but the offset has settled the instant.
        expect(at == text.length() || (take('[') && text.endsWith("]")));
        return ZoneOffset.ofHoursMinutes(hours, minutes);
    }

    private int fraction() throws Rejection {
        expect(isDigit());
        int millis = 0;
        for (int weight = 100; isDigit(); weight /= 10) {
            millis += weight * (text.charAt(at++) - '0');
        }
        return millis;
    }

    private int number(int fewestDigits, int mostDigits) throws Rejection {
        int start = at;
        int value = 0;
        while (at - start < mostDigits && isDigit()) {
            value = 10 * value + text.charAt(at++) - '0';
        }
        expect(at - start >= fewestDigits);
        return value;
    }

    private boolean isDigit() {
        return peek() >= '0' && peek() <= '9';
    }

    private char peek() {
        return at < text.length() ? text.charAt(at) : '\0';
    }

    private boolean take(char wanted) {
        boolean found = peek() == wanted;
        at += found ? 1 : 0;
        return found;
    }

    private void expect(boolean holds) throws Rejection {
        if (!holds) {
            throw TimeFormat.unreadable(text, "an ISO-8601 date or time");
        }
    }
}
