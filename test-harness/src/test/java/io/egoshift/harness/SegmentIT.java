package io.egoshift.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SegmentIT {
    @TempDir
    Path folder;

    private List<JsonNode> segment(Object... arguments) throws Exception {
        return new ObjectMapper()
                .readerFor(JsonNode.class)
                .<JsonNode>readValues(Egoshift.run(folder, "segment", List.of(arguments)))
                .readAll();
    }

    private static List<Integer> starts(JsonNode ego) {
        return ego.findValues("from").stream().map(JsonNode::intValue).toList();
    }

    /** Each snapshot of the ego holds most of a circle of twelve, and the circle is replaced at each given snapshot. */
    private static Stream<String> rows(String ego, int length, Integer... changes) {
        SplittableRandom random = new SplittableRandom(5);
        return IntStream.range(0, length).mapToObj(snapshot -> {
            long circle =
                    Stream.of(changes).filter(change -> change <= snapshot).count();
            return IntStream.range(0, 12)
                    .filter(alter -> random.nextInt(4) > 0)
                    .mapToObj(alter -> "[\"" + ego + "\",\"" + circle + "-" + alter + "\"]")
                    .collect(Collectors.joining(",", "{\"ego\":\"" + ego + "\",\"edges\":[", "]}"));
        });
    }

    @Test
    void choosesOneSegmentForEachCircle() throws Exception {
        Path file = Files.write(
                folder.resolve("egos.jsonl"),
                Stream.of(rows("steady", 500), rows("moving", 150, 20, 110, 120), rows("once", 1))
                        .flatMap(rows -> rows)
                        .toList());
        assertThat(segment(file))
                .map(SegmentIT::starts)
                .containsExactly(List.of(0), List.of(0, 20, 110, 120), List.of(0));
        assertThat(segment(file, "--threshold", "1000", "--search", "top-down", "--median", "greedy-ub"))
                .map(SegmentIT::starts)
                .containsOnly(List.of(0));
    }

    @Test
    void provesAndListsTheOptima() throws Exception {
        Path file = Files.write(
                folder.resolve("two.jsonl"),
                List.of("{\"ego\":\"e\",\"edges\":[[\"e\",\"a\"]]}", "{\"ego\":\"e\",\"edges\":[[\"e\",\"b\"]]}"));
        JsonNode segment =
                segment(file, "-k", 1, "--median", "milp", "--optima", 9).get(0).at("/segments/0");
        assertThat(segment.get("error").doubleValue()).isEqualTo(1);
        assertThat(segment.get("optima")).hasSize(3);
        assertThat(segment.get("proved").booleanValue()
                        && segment.get("allOptima").booleanValue())
                .isTrue();
    }

    @Test
    void backtestRefusesMilpBeforeItReadsAnything() throws Exception {
        try (Egoshift backtest =
                Egoshift.start(folder, "backtest", "missing.csv", "--out", "out", "--median", "milp")) {
            assertThat(backtest.exitCode()).isEqualTo(2);
            assertThat(backtest.errors()).contains("median cannot be 'milp'");
        }
    }

    @Test
    void cutsDblpFiveWhereTheAuthorsDid() throws Exception {
        String data = System.getenv("EGOSHIFT_DATA");
        assumeTrue(data != null, "EGOSHIFT_DATA is not set");
        JsonNode ego = segment(
                        Path.of(data, "sequences", "dblp-5.jsonl.gz"),
                        "--search",
                        "exact",
                        "--median",
                        "greedy-ub",
                        "-k",
                        8)
                .get(0);
        assertThat(starts(ego)).containsExactly(0, 2, 6, 10, 18, 24, 29, 33);
    }
}
