package io.egoshift.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.egoshift.core.graph.Node;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class NodePoolTest {
    private static final List<String> LETTERS = List.of("a", "b", "\0", "é", "😀");

    @Test
    void eachIdHasOneNodeWhetherAskedForAloneOrAmongOthers() {
        NodePool pool = new NodePool();
        Map<String, Node> expected = new HashMap<>();
        Random random = new Random(1);
        for (int round = 0; round < 40; round++) {
            List<String> ids = Stream.generate(() -> random.ints(1 + random.nextInt(6), 0, LETTERS.size())
                            .mapToObj(LETTERS::get)
                            .collect(Collectors.joining()))
                    .limit(random.nextInt(700))
                    .toList();
            int[] bounds = new int[ids.size() + 1];
            for (int i = 0; i < ids.size(); i++) {
                bounds[i + 1] = bounds[i] + ids.get(i).getBytes(UTF_8).length;
            }
            Node[] nodes = pool.all(String.join("", ids).getBytes(UTF_8), bounds);
            assertThat(Stream.of(nodes).map(Node::id).toList()).isEqualTo(ids);
            for (Node node : nodes) {
                assertThat(node).isSameAs(pool.of(node.id())).isSameAs(expected.computeIfAbsent(node.id(), id -> node));
            }
        }
    }

    @Test
    void aFullPoolLetsGoAndStaysRight() {
        NodePool pool = new NodePool();
        String padding = "x".repeat(1000);
        Node first = pool.of("first");
        for (int i = 0; i < 40_000; i++) {
            assertThat(pool.of(i + padding).id()).isEqualTo(i + padding);
        }
        assertThat(pool.of("first")).isEqualTo(first).isNotSameAs(first);
    }
}
