package io.egoshift.core.graph;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NodeIndexTest {
    /** Among so many nodes, these two differ only in the bits of their hashes that the quick sort leaves out. */
    @ParameterizedTest
    @CsvSource({"n4596950, n10069543", "n10069543, n4596950"})
    void nodesSortByTheirWholeHashes(String first, String second) {
        List<Node> nodes = new ArrayList<>(List.of(new Node(first), new Node(second)));
        assertThat(nodes.get(0).hash() >>> 17).isEqualTo(nodes.get(1).hash() >>> 17);
        IntStream.range(0, 1 << 16).forEach(i -> nodes.add(new Node("other" + i)));
        NodeIndex index = new NodeIndex();
        nodes.forEach(index::add);
        assertThat(List.of(index.sorted())).isEqualTo(nodes.stream().sorted().toList());
    }
}
