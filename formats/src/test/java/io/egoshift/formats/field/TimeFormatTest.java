package io.egoshift.formats.field;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.egoshift.core.InvalidInputException;
import io.egoshift.formats.Rejection;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimeFormatTest {
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "seconds | 1289241911.72836 | 2010-11-08T18:45:11.728Z",
                        "seconds | 1289241911,5 | 2010-11-08T18:45:11.500Z",
                "seconds | -0.0001 | 1969-12-31T23:59:59.999Z", "seconds | 1e+09 | 2001-09-09T01:46:40Z",
                "millis | 1600000000123 | 2020-09-13T12:26:40.123Z",
                        "micros | 1600000000123999 | 2020-09-13T12:26:40.123Z",
                "nanos | 1600000000123999999 | 2020-09-13T12:26:40.123Z", "year | 2020.0 | 2019-12-31T23:00:00Z",
                "iso | 2020/3/4 | 2020-03-03T23:00:00Z", "iso | 2020-07-01 12:00:00 UTC | 2020-07-01T12:00:00Z",
                "iso | 2021-10-31 02:30 | 2021-10-31T00:30:00Z", "iso | 2021-03-28 02:30 | 2021-03-28T01:30:00Z",
                "dd/MM/yyyy | 03/04/2020 | 2020-04-02T22:00:00Z", "yyyy-MM | 2020-04 | 2020-03-31T22:00:00Z",
                "d MMM uuuu h:mm a XXX | 3 APR 2020 1:05 pm +05:30 | 2020-04-03T07:35:00Z"
            })
    void readsWhatItIsTold(String format, String text, Instant expected) throws Rejection {
        assertThat(TimeFormat.named(format, BERLIN).reader().millis(text)).isEqualTo(expected.toEpochMilli());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "seconds | 1,234",
                "seconds | 1e999999999",
                "seconds | NaN",
                "seconds | 99999999999999999999",
                "year | 2020.5",
                "iso | 2021-02-30",
                "iso | 2021-02-03 1:00 PM",
                "iso | 2021-02-03T10:00 CET",
                "iso | 2021-02-03T10:00+25",
                "dd/MM/yyyy | 31/02/2020"
            })
    void rejectsWhatItWouldHaveToGuess(String format, String text) {
        assertThatThrownBy(() -> TimeFormat.named(format, BERLIN).reader().millis(text))
                .isInstanceOfSatisfying(
                        Rejection.class, fault -> assertThat(fault.reason()).isEqualTo(Rejection.Reason.BAD_TIME));
    }

    @ParameterizedTest
    @ValueSource(strings = {"secs", "yyyy-mm-dd", "YYYY-MM-dd", "yyyy-MM-dd hh:mm", "HH:mm", "%Y-%m-%d"})
    void refusesAPatternThatWouldLoseFields(String pattern) {
        assertThatThrownBy(() -> TimeFormat.named(pattern, BERLIN)).isInstanceOf(InvalidInputException.class);
    }

    @Test
    void isoAgreesWithJavaTime() throws Rejection {
        Random random = new Random(1);
        List<DateTimeFormatter> forms = Stream.concat(
                        Stream.of(DateTimeFormatter.ISO_OFFSET_DATE_TIME, DateTimeFormatter.ISO_ZONED_DATE_TIME),
                        Stream.of("uuuu-MM-dd HH:mm:ss.SSSSSS xx", "uuuu/M/d H:mm:ss,SSSX")
                                .map(DateTimeFormatter::ofPattern))
                .toList();
        TimeReader iso = TimeFormat.named("iso", BERLIN).reader();
        for (int i = 0; i < 5000; i++) {
            Instant time = Instant.ofEpochSecond(
                    random.nextLong(-2_000_000_000L, 9_000_000_000L), random.nextInt(1_000_000_000));
            String text = forms.get(i % forms.size())
                    .format(time.atZone(
                            i % 3 == 0 ? BERLIN : ZoneOffset.ofTotalSeconds(900 * random.nextInt(-48, 57))));
            assertThat(iso.millis(text)).as(text).isEqualTo(time.toEpochMilli());
            LocalDateTime local = LocalDateTime.ofInstant(time, BERLIN);
            assertThat(iso.millis(local.toString()))
                    .isEqualTo(local.atZone(BERLIN).toInstant().toEpochMilli());
        }
    }

    @Test
    void numbersAgreeWithBigDecimal() throws Rejection {
        Random random = new Random(2);
        for (int i = 0; i < 5000; i++) {
            BigDecimal number = BigDecimal.valueOf(
                    random.nextLong() >> random.nextInt(12, 63), random.nextInt(3) * random.nextInt(5));
            int shift = 3 - 3 * random.nextInt(4);
            assertThat(Decimals.isNumber(number.toString())).isTrue();
            assertThat(Decimals.floor(number.toString(), shift))
                    .as("%s by %d", number, shift)
                    .isEqualTo(number.movePointRight(shift)
                            .setScale(0, RoundingMode.FLOOR)
                            .longValueExact());
        }
    }
}
