package io.egoshift.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DistanceIT {
    /** Two triangles and a bridge, and a separate edge. */
    private static final String EDGES = "a b\nb c\nc a\nc d\nd e\ne f\nf d\nx y\n";

    @TempDir
    Path folder;

    @BeforeEach
    void writeGraph() throws IOException {
        Files.writeString(folder.resolve("graph.txt"), EDGES);
    }

    @Test
    void answersAllThatWasAskedInOneObject() throws Exception {
        assertThat(distance("--pair a b --clusters 3 --spurious 1 --missing 1")).isEqualToIgnoringWhitespace("""
                {"a": "a", "b": "b", "distance": 1.0,
                 "spurious": [{"a": "c", "b": "d", "distance": 1.6666666666666665}],
                 "missing": [{"a": "a", "b": "d", "distance": 2.166666666666667}],
                 "clusters": [["a", "b", "c"], ["d", "e", "f"], ["x", "y"]]}""");
    }

    @Test
    void printsEveryPairByDefault() throws Exception {
        assertThat(distance("--metric geodesic").lines())
                .hasSize(28)
                .contains("{\"a\":\"a\",\"b\":\"f\",\"distance\":3.0}", "{\"a\":\"a\",\"b\":\"x\",\"distance\":null}");
    }

    @Test
    void aLargeGraphIsRefusedExceptForOnePair() throws Exception {
        Files.write(
                folder.resolve("graph.txt"),
                IntStream.rangeClosed(1, 10_000).mapToObj(leaf -> "0 " + leaf).toList());
        assertThat(distance("--pair 1 2")).contains("1.66666");
        try (Egoshift command = Egoshift.start(folder, "distance", "graph.txt", "--clusters", 2)) {
            assertThat(command.exitCode()).isEqualTo(2);
            assertThat(command.errors()).contains("10,001 nodes");
        }
    }

    private String distance(String options) throws Exception {
        return Egoshift.run(folder, "distance", "graph.txt", List.of(options.split(" ", -1)));
    }
}
