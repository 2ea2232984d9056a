package io.egoshift.topics;

import static org.assertj.core.api.Assertions.assertThat;

import io.egoshift.avro.RejectRecord;
import io.egoshift.formats.Rejection;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class RejectAlarmTest {
    private static final RejectRecord REJECT = new Rejection(Rejection.Reason.BAD_TIME, "no time").atOffset(0, 5, null);

    private final List<String> log = new ArrayList<>();
    private final RejectAlarm alarm = new RejectAlarm("edges", 0, log::add);

    @Test
    void aMinorityOfRejectsIsNotWorthAWarning() {
        LongStream.rangeClosed(1, 5000).forEach(reject -> alarm.note(REJECT, 3 * reject, 0));
        assertThat(log).isEmpty();
    }

    @Test
    void aBadPresentIsReportedOnceAMinuteHoweverGoodThePast() {
        LongStream.range(0, 100)
                .forEach(second -> alarm.note(REJECT, 1_000_000 + second, TimeUnit.SECONDS.toNanos(second)));
        assertThat(log)
                .hasSize(2)
                .first()
                .asString()
                .contains("Most input is being rejected: 10 of the last 10 records of edges", "(bad-time): no time");
    }
}
