package io.egoshift.harness.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.egoshift.avro.AlertRecord;
import io.egoshift.avro.EdgeRecord;
import io.egoshift.avro.RejectRecord;
import io.egoshift.avro.SegmentRecord;
import io.egoshift.cli.local.LocalJob;
import io.egoshift.core.graph.Edge;
import io.egoshift.formats.EdgeRules;
import io.egoshift.harness.Egoshift;
import io.egoshift.harness.FileSizes;
import io.egoshift.settings.KafkaSettings;
import io.egoshift.topics.Topics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@SuppressWarnings("try")
class StateIT {
    private static final long DAY = 86_400_000;
    private static final long START = Instant.parse("2024-01-01T00:00:00Z").toEpochMilli();
    private static final Path FIXTURES = Egoshift.ROOT.resolve("test-harness/src/test/fixtures");

    @TempDir
    Path folder;

    /** A savepoint holds all keyed state and all timers, so its size shows both. */
    @Test
    void stateLevelsOffAndThenReturnsToNothing() throws Exception {
        try (Site site = new Site(folder, 1).set("parallelism", 1);
                LocalJob job = site.startJob()) {
            List<Long> sizes = new ArrayList<>();
            // One pair comes and expires first, so that the baseline has the headers of every kind of state.
            site.send(lone(-50));
            for (List<Edge> edges : List.of(lone(0), churn(1, 20), churn(20, 100), churn(100, 300), lone(340))) {
                site.send(edges);
                site.awaitCheckpointed();
                sizes.add(FileSizes.of(job.savepoint(folder)));
            }
            assertThat(sizes.get(2)).isGreaterThan(sizes.get(1)).isGreaterThan(5 * sizes.get(0));
            assertThat(sizes.get(3)).isCloseTo(sizes.get(2), Assertions.withinPercentage(5));
            // The slack is for the digits of counters: one ego or one timer takes more.
            assertThat(sizes.get(4)).isLessThan(sizes.get(0) + 16);
        }
    }

    @Test
    void theLargestHubWithTheLongestIdsFitsKafkasDefaultLimit() throws Exception {
        String padding = "x".repeat(EdgeRules.LONGEST_ID_BYTES - 10);
        Random random = new Random(1);
        Supplier<String> noise = () -> random.ints(padding.length(), '!', '~')
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
        List<List<String>> circles = Stream.generate(
                        () -> Stream.generate(noise).limit(2100).toList())
                .limit(2)
                .toList();
        Files.writeString(folder.resolve("watchlist"), padding);
        try (Site site = new Site(folder, 1).set("watchlist", folder.resolve("watchlist"));
                LocalJob job = site.startJob()) {
            for (int day = 0; day < 10; day++) {
                long time = START + day * DAY;
                site.send(circles.get(day / 6).stream()
                        .map(alter -> new Edge(padding, alter, time))
                        .toList());
            }
            site.assertResultsAreThoseOfTheReplay();
            assertThat(site.read(KafkaSettings.SEGMENTS_TOPIC, SegmentRecord.class))
                    .allMatch(segment -> segment.getCapped() && segment.getTruncated());
        }
    }

    static Stream<Path> formats() throws IOException {
        try (Stream<Path> folders = Files.list(FIXTURES)) {
            return folders.toList().stream();
        }
    }

    /** Tumbling and sliding windows store their egos differently. */
    static Stream<Arguments> savepoints() throws IOException {
        return formats()
                .flatMap(format -> Stream.of("1d", "2d")
                        .map(slide -> Arguments.of(format.resolve("savepoint-slide-" + slide), slide)));
    }

    /** The first half is not on the topic, so only the savepoint can explain the results. */
    @ParameterizedTest
    @MethodSource("savepoints")
    void everyStoredSavepointRestores(Path savepoint, String slide) throws Exception {
        try (Site site = fixtureSite(slide)) {
            site.sendUnusable(
                    beforeSavepoint().stream()
                            .map(edge -> new Edge("not", "read", edge.time()))
                            .toList(),
                    edge -> 0);
            site.assume(beforeSavepoint());
            assertRefused(site, savepoint, "belongs to another topic");
            try (Topics topics = new Topics(site.settings())) {
                site.set("edges-topic-id", topics.idOf(Site.EDGES));
            }
            try (LocalJob job = site.restoreJob(savepoint)) {
                site.send(teams(24, 60, 5));
                site.assertResultsAreThoseOfTheReplay();
            }
        }
    }

    @ParameterizedTest
    @MethodSource("formats")
    void everyStoredSchemaStaysCompatibleBothWays(Path format) throws IOException {
        for (Schema now : List.of(
                EdgeRecord.getClassSchema(),
                SegmentRecord.getClassSchema(),
                AlertRecord.getClassSchema(),
                RejectRecord.getClassSchema())) {
            String file = now.getName().replace("Record", ".avsc").toLowerCase(Locale.ROOT);
            Schema stored = new Schema.Parser().parse(format.resolve(file).toFile());
            assertThat(SchemaCompatibility.checkReaderWriterCompatibility(now, stored)
                            .getResult()
                            .getIncompatibilities())
                    .isEmpty();
            assertThat(SchemaCompatibility.checkReaderWriterCompatibility(stored, now)
                            .getResult()
                            .getIncompatibilities())
                    .isEmpty();
        }
    }

    /** With {@code -Dsavepoint.folder}, this keeps its savepoints, to be the fixtures of a new format. */
    @ParameterizedTest
    @ValueSource(strings = {"1d", "2d"})
    void aRestoreRefusesByNameWhatWouldCorruptStateAndAcceptsTheRest(String slide) throws Exception {
        try (Site site = fixtureSite(slide)) {
            Path savepoint;
            try (LocalJob job = site.startJob()) {
                site.send(beforeSavepoint());
                site.awaitCheckpointed();
                savepoint = job.savepoint(Path.of(System.getProperty("savepoint.folder", folder.toString()), slide));
            }
            site.set("window", "4d").set("colours", 3);
            assertRefused(site, savepoint, "colours was 2 and is now 3, window was 2d and is now 4d");

            Path watchlist = Files.writeString(folder.resolve("watchlist"), "p0");
            try (LocalJob job = site.set("window", "2d")
                    .set("colours", 2)
                    .set("threshold", "0.9")
                    .set("watchlist", watchlist)
                    .restoreJob(savepoint)) {
                site.send(teams(24, 60, 5));
                site.awaitCheckpointed();
                assertThat(site.read(KafkaSettings.ALERTS_TOPIC, AlertRecord.class))
                        .extracting(AlertRecord::getEgo)
                        .containsOnly("p0");
            }
        }
    }

    private static void assertRefused(Site site, Path savepoint, String message) {
        assertThatThrownBy(() -> {
                    try (LocalJob job = site.restoreJob(savepoint)) {
                        job.finished().get(1, TimeUnit.MINUTES);
                    }
                })
                .rootCause()
                .hasMessageContaining(message);
    }

    private Site fixtureSite(String slide) throws Exception {
        return new Site(folder, 1).set("window", "2d").set("slide", slide).set("colours", 2);
    }

    private static List<Edge> beforeSavepoint() {
        return teams(0, 24, 0);
    }

    /** Two teams of five in which all talk daily, with p0 in the team that starts at the given person. */
    private static List<Edge> teams(int fromDay, int toDay, int teamOfFirst) {
        List<Edge> edges = new ArrayList<>();
        for (int day = fromDay; day < toDay; day++) {
            for (int a = 0; a < 10; a++) {
                for (int b = a + 1; b < 10; b++) {
                    if ((a == 0 ? teamOfFirst : a) / 5 == b / 5) {
                        edges.add(new Edge("p" + a, "p" + b, START + day * DAY));
                    }
                }
            }
        }
        return edges;
    }

    /** Fifty steady pairs, and each day ten pairs that are never seen again. */
    private static List<Edge> churn(int fromDay, int toDay) {
        return IntStream.range(fromDay, toDay)
                .boxed()
                .flatMap(day -> IntStream.range(0, 60)
                        .mapToObj(pair -> pair < 50 ? "" + pair : pair + "/" + (1000 + day))
                        .map(name -> new Edge("a" + name, "b" + name, START + day * DAY)))
                .toList();
    }

    private static List<Edge> lone(int day) {
        return List.of(new Edge("lone", "pair", START + day * DAY + DAY / 2));
    }
}
