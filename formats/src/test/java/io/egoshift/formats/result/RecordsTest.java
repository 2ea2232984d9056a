package io.egoshift.formats.result;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.egoshift.avro.AlertRecord;
import io.egoshift.avro.AlterRecord;
import io.egoshift.avro.CircleRecord;
import io.egoshift.avro.SegmentRecord;
import io.egoshift.avro.TieRecord;
import io.egoshift.core.graph.Snapshot;
import io.egoshift.formats.EdgeRules;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.avro.message.BinaryMessageEncoder;
import org.apache.avro.specific.SpecificRecordBase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecordsTest {
    private static final int KAFKA_LIMIT = 1 << 20;

    private final Days days = new Days("ego");

    @Test
    void aSegmentListsItsSummaryInOrderAndItsCircles() {
        SegmentRecord record = days.repeat(2, "z y, x b a, lone")
                .repeat(1, "z y, x b a, lone once")
                .segment();
        assertThat(record.getCircles()).containsExactly(List.of("a", "b", "x"), List.of("y", "z"));
        assertThat(record.getCircleCount()).isEqualTo(2);
        assertThat(record.getSummary())
                .map(edge -> String.join("-", edge))
                .containsExactly("a-ego", "b-ego", "ego-lone", "ego-x", "ego-y", "ego-z", "a-b", "a-x", "b-x", "y-z");
        assertThat(record.getTruncated()).isFalse();
    }

    @Test
    void anAlertRanksThoseWhoJoinedLeftAndStayedAndTheirTies() {
        AlertRecord alert = days.repeat(2, "a b, kin")
                .repeat(4, "b, kin")
                .boundary()
                .repeat(2, "y z, kin")
                .repeat(1, "z, kin")
                .alert();
        assertThat(alert.getJoined()).containsExactly(new AlterRecord("z", 0, 3), new AlterRecord("y", 0, 2));
        assertThat(alert.getLeft()).containsExactly(new AlterRecord("b", 6, 0), new AlterRecord("a", 2, 0));
        assertThat(alert.getStayed()).containsExactly(new AlterRecord("kin", 6, 3));
        assertThat(alert.getJoinedCircles()).containsExactly(new CircleRecord(2, List.of("z", "y")));
        assertThat(alert.getLeftCircles()).containsExactly(new CircleRecord(2, List.of("b", "a")));
        assertThat(alert.getTiesGained()).containsExactly(new TieRecord(List.of("y", "z"), 0, 2));
        assertThat(alert.getTiesLost()).containsExactly(new TieRecord(List.of("a", "b"), 2, 0));
        assertThat(alert.getDistance()).as("{b, kin} against {y, z, y-z, kin}").isEqualTo(0.8);
        assertThat(alert.getTruncated()).isFalse();
    }

    @Test
    void oneOffContactsNeitherLeaveNorJoin() {
        IntStream.range(0, 10).forEach(day -> days.repeat(1, "a, once" + day));
        AlertRecord alert = days.boundary().repeat(1, "b, p").repeat(1, "b, q").alert();
        assertThat(alert.getLeft()).map(AlterRecord::getId).containsExactly("a");
        assertThat(alert.getJoined()).map(AlterRecord::getId).containsExactly("b");
        assertThat(List.of(alert.getPassingBefore(), alert.getPassingAfter())).containsExactly(10, 2);
    }

    @Test
    void aRushOfStrangersHasJoinedThoughNoneHasReturnedYet() {
        AlertRecord alert = days.repeat(10, "a")
                .boundary()
                .repeat(1, "p, q, r")
                .repeat(1, "s, t")
                .alert();
        assertThat(alert.getJoinedCount()).isEqualTo(5);
    }

    @Test
    void someoneWhoIsOftenAwayHasNotLeftUnlessManyAre() {
        IntStream.range(0, 6).forEach(day -> days.repeat(1, "a, b, c").repeat(1, "d, e, f"));
        assertThat(days.boundary()
                        .repeat(1, "a, b, x")
                        .repeat(1, "d, e, f, x")
                        .alert()
                        .getLeft())
                .isEmpty();
        assertThat(days.repeat(1, "a, b, c").boundary().repeat(2, "x").alert().getLeft())
                .hasSize(6);
    }

    @Test
    void aWindowThatStraddlesTheChangeDoesNotMakeEveryoneStay() {
        AlertRecord alert = days.repeat(7, "old")
                .repeat(1, "old, new")
                .boundary()
                .repeat(1, "old, new")
                .repeat(3, "new")
                .alert();
        assertThat(alert.getJoined()).containsExactly(new AlterRecord("new", 1, 4));
        assertThat(alert.getLeft()).containsExactly(new AlterRecord("old", 8, 1));
    }

    @Test
    void tiesAmongThoseWhoStayedComeFirst() {
        AlertRecord alert = days.repeat(6, "y, z")
                .boundary()
                .repeat(2, "a b, y z")
                .repeat(1, "a b, y, z")
                .alert();
        assertThat(alert.getTiesGained()).map(TieRecord::getEdge).containsExactly(List.of("y", "z"), List.of("a", "b"));
        assertThat(alert.getTiesGainedAmongStayed()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"x", "\u0001", "\"", "\u20ac", "\ud83d\ude00"})
    void aHubWithTheLongestIdsFitsKafkasLimitInAvroAndJson(String filler) throws IOException {
        String stem = filler.repeat((EdgeRules.LONGEST_ID_BYTES - 4) / filler.getBytes(UTF_8).length);
        Days hub = new Days(stem + "self");
        IntStream.range(0, 3).forEach(day -> hub.add(groups(stem, 1000, 3000, 50)));
        SegmentRecord segment = hub.segment();
        hub.boundary();
        IntStream.range(0, 2).forEach(day -> hub.add(groups(stem, 1500, 3500, 50)));
        AlertRecord alert = hub.alert();

        assertFits(segment);
        assertThat(segment.getTruncated()).isTrue();
        assertThat(List.of(segment.getSummaryEdges(), segment.getCircleCount())).containsExactly(51_000, 40);
        assertThat(List.of(segment.getSummary(), segment.getCircles())).noneMatch(List::isEmpty);
        assertFits(alert);
        assertThat(alert.getTruncated()).isTrue();
        assertThat(List.of(
                        alert.getJoinedCount(),
                        alert.getStayedCount(),
                        alert.getLeftCircleCount(),
                        alert.getTiesLostCount()))
                .containsExactly(500, 1500, 10, 12_250);
        assertThat(alert.getLeftCircles().get(0).getSize()).isEqualTo(50);
        assertThat(List.of(
                        alert.getJoined(),
                        alert.getLeft(),
                        alert.getStayed(),
                        alert.getJoinedCircles(),
                        alert.getLeftCircles(),
                        alert.getTiesGained(),
                        alert.getTiesLost()))
                .noneMatch(List::isEmpty);
    }

    @Test
    void aHubOfVeryManyShortIdsFitsToo() throws IOException {
        SegmentRecord segment =
                days.add(groups("", 0, Snapshot.MOST_ALTERS - 2, 5)).segment();
        assertFits(segment);
        assertThat(segment.getTruncated()).isTrue();
        assertThat(segment.getCircles()).hasSize(segment.getCircleCount());
    }

    private static List<List<String>> groups(String stem, int from, int to, int size) {
        return IntStream.iterate(from, first -> first < to, first -> first + size)
                .mapToObj(first -> IntStream.range(first, first + size)
                        .mapToObj(i -> stem + i)
                        .toList())
                .toList();
    }

    private static void assertFits(SpecificRecordBase record) throws IOException {
        ByteArrayOutputStream json = new ByteArrayOutputStream();
        try (JsonLines out = new JsonLines(json)) {
            out.write(record);
        }
        assertThat(json.size()).isBetween(KAFKA_LIMIT / 4, KAFKA_LIMIT - 2 * EdgeRules.LONGEST_ID_BYTES);
        assertThat(new BinaryMessageEncoder<>(record.getSpecificData(), record.getSchema())
                        .encode(record)
                        .remaining())
                .isLessThan(json.size());
    }
}
