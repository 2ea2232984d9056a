package io.egoshift.core.track;

import static io.egoshift.core.track.TrackedEgo.DAY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import io.egoshift.core.graph.Pair;
import io.egoshift.core.graph.Snapshot;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrackerTest {
    @Test
    void aLastingChangeAlertsOnceAndClosesItsSegment() {
        TrackedEgo ego =
                new TrackedEgo().talks(20, "old", 6).talks(40, "new", 6).run();
        assertThat(ego.alerts).extracting(Alert::at).containsExactly(20 * DAY);
        assertThat(ego.lastVersions())
                .extracting(Segment::start, Segment::end, Segment::isClosed, Segment::snapshots)
                .containsExactly(tuple(0L, 20 * DAY, true, 20L), tuple(20 * DAY, 60 * DAY, false, 40L));
        assertThat(ego.lastVersions().get(0).summarize().edges()).hasSize(6).contains(new Pair("ego", "old5"));
    }

    @Test
    void aLongSegmentIsPublishedAsItDoublesAndSummarizesItsBuffer() {
        TrackedEgo ego = new TrackedEgo().talks(100, "a", 3).run();
        assertThat(ego.segments).extracting(Segment::snapshots).containsExactly(3L, 6L, 12L, 24L, 48L, 96L, 100L);
        assertThat(ego.segments).extracting(Segment::version).containsExactly(1, 2, 3, 4, 5, 6, 7);
        assertThat(ego.lastVersions().get(0).summarized()).hasSize(32);
    }

    @Test
    void silenceIsNotAChange() {
        TrackedEgo ego = new TrackedEgo()
                .talks(10, "a", 5)
                .isSilent(399)
                .talks(10, "a", 5)
                .run();
        assertThat(ego.alerts).isEmpty();
        assertThat(ego.lastVersions()).extracting(Segment::snapshots).containsExactly(20L);
    }

    @Test
    void aLongSilenceExpiresTheSegmentWithNoAlert() {
        TrackedEgo ego = new TrackedEgo()
                .talks(10, "a", 5)
                .isSilent(400)
                .talks(10, "b", 5)
                .isSilent(400)
                .run();
        assertThat(ego.alerts).isEmpty();
        assertThat(ego.lastVersions())
                .extracting(Segment::status)
                .containsExactly(Segment.Status.EXPIRED, Segment.Status.FLUSHED);
    }

    @Test
    void oneOddWindowIsNotASegment() {
        assertThat(new TrackedEgo()
                        .talks(20, "a", 8)
                        .talks(1, "odd", 8)
                        .talks(20, "a", 8)
                        .run()
                        .alerts)
                .isEmpty();
    }

    @Test
    void aHubIsComparedAtItsLowestCutoff() {
        TrackedEgo ego = new TrackedEgo()
                .cappedAt(50)
                .talks(10, "a", 400)
                .talks(10, "a", 500)
                .run();
        Segment segment = ego.lastVersions().get(0);
        assertThat(ego.alerts).isEmpty();
        assertThat(segment.isCapped()).isTrue();
        assertThat(segment.summarized())
                .extracting(Snapshot::cutoffs)
                .containsOnly(segment.summarized().get(19).cutoffs());
    }

    @Test
    void aLongerPeriodFindsTheSameBoundaryLater() {
        TrackedEgo ego = new TrackedEgo()
                .searchedEvery(10)
                .talks(21, "old", 6)
                .talks(20, "new", 6)
                .run();
        assertThat(ego.alerts).extracting(Alert::at, Alert::detectedAt).containsExactly(tuple(21 * DAY, 30 * DAY));
    }

    @ParameterizedTest
    @CsvSource({"4, 1", "10, 3", "28, 1"})
    void slidingSegmentsDoNotOverlapAndCountEverySnapshot(int window, int slide) {
        TrackedEgo ego = new TrackedEgo(window, slide)
                .talks(300, "old", 6)
                .talks(300, "new", 6)
                .run();
        assertThat(ego.alerts)
                .singleElement()
                .satisfies(alert -> assertThat(alert.at()).isCloseTo(300 * DAY, within(window * DAY)));
        List<Segment> segments = ego.lastVersions();
        assertThat(segments.get(0).end()).isEqualTo(segments.get(1).start());
        assertThat(segments.get(0).snapshots() + segments.get(1).snapshots())
                .isEqualTo(599L / slide + (window - 1) / slide + 1);
    }
}
