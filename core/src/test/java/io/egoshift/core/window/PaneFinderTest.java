package io.egoshift.core.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.ZoneId;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PaneFinderTest {
    @ParameterizedTest
    @CsvSource({"1h, 1h", "7d, 3d", "1y, 1mo"})
    void itFindsWhatTheWindowsWorkOutInAnyOrder(String size, String slide) {
        Windows windows = new Windows(Length.parse(size), Length.parse(slide), ZoneId.of("Europe/Berlin"));
        PaneFinder finder = new PaneFinder(windows);
        long year = Duration.ofDays(365).toMillis();
        new Random(1)
                .longs(20_000, -year, year)
                .forEach(time -> assertThat(finder.of(time)).isEqualTo(windows.paneOf(time)));
    }
}
