package io.egoshift.core.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.egoshift.core.InvalidInputException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WindowsTest {
    @ParameterizedTest
    @CsvSource({
        "7d, UTC, 2024-01-03T12:00:00Z, 2023-12-28T00:00:00Z, 2024-01-04T00:00:00Z",
        "1w, UTC, 2024-01-03T12:00:00Z, 2024-01-01T00:00:00Z, 2024-01-08T00:00:00Z",
        "15m, UTC, 1969-12-31T23:59:59Z, 1969-12-31T23:45:00Z, 1970-01-01T00:00:00Z",
        "1y, UTC, 1872-11-30T00:00:00Z, 1872-01-01T00:00:00Z, 1873-01-01T00:00:00Z",
        "1d, Europe/Berlin, 2024-03-31T12:00:00Z, 2024-03-30T23:00:00Z, 2024-03-31T22:00:00Z",
        "1d, Europe/Berlin, 2024-10-27T22:30:00Z, 2024-10-26T22:00:00Z, 2024-10-27T23:00:00Z",
        "1w, America/New_York, 2024-03-11T03:59:00Z, 2024-03-04T05:00:00Z, 2024-03-11T04:00:00Z",
        "1mo, America/New_York, 2024-03-01T05:00:00Z, 2024-03-01T05:00:00Z, 2024-04-01T04:00:00Z",
        "1y, Australia/Sydney, 2023-12-31T13:00:00Z, 2023-12-31T13:00:00Z, 2024-12-31T13:00:00Z",
        "2h, Asia/Kolkata, 2024-01-01T01:00:00Z, 2024-01-01T00:00:00Z, 2024-01-01T02:00:00Z"
    })
    void aTimeFallsInItsCalendarWindow(String size, ZoneId zone, Instant time, Instant start, Instant end) {
        Windows windows = new Windows(Length.parse(size), Length.parse(size), zone);
        Pane pane = windows.paneOf(time.toEpochMilli());
        assertThat(pane).isEqualTo(new Pane(pane.last(), pane.last(), start.toEpochMilli(), end.toEpochMilli()));
        assertThat(windows.start(pane.last())).isEqualTo(start.toEpochMilli());
        assertThat(windows.end(pane.last())).isEqualTo(end.toEpochMilli());
    }

    @ParameterizedTest
    @CsvSource({"28d, 7d", "10d, 3d", "1y, 1mo", "90d, 1mo", "2w, 1w", "1d, 5h"})
    void aPaneNamesExactlyTheWindowsThatHoldIt(String size, String slide) {
        Windows windows = new Windows(Length.parse(size), Length.parse(slide), ZoneId.of("America/Sao_Paulo"));
        new Random(1).longs(300, -3_000_000_000_000L, 3_000_000_000_000L).forEach(time -> {
            Pane pane = windows.paneOf(time);
            assertThat(windows.paneOf(pane.from()))
                    .isEqualTo(pane)
                    .isEqualTo(windows.paneOf(pane.to() - 1))
                    .isNotEqualTo(windows.paneOf(pane.to()));
            for (long window = pane.first() - 2; window <= pane.last() + 2; window++) {
                assertThat(windows.start(window) <= time && time < windows.end(window))
                        .isEqualTo(pane.first() <= window && window <= pane.last());
            }
        });
    }

    @ParameterizedTest
    @CsvSource({"1d, 2d, longer than window", "1mo, 1d, slide in months", "365d, 1s, the limit is 1000"})
    void impossiblePairsAreRefused(String size, String slide, String message) {
        assertThatThrownBy(() -> new Windows(Length.parse(size), Length.parse(slide), ZoneOffset.UTC))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(message);
    }
}
