package io.egoshift.core.distance;

import io.egoshift.core.graph.Pair;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Graphs for tests. Node ids are numbers. */
final class Graphs {
    /**
     * Zachary's karate club, from "An information flow model for conflict and fission in small groups", Journal of
     * Anthropological Research 33(4), 1977. Members count from 0, and each row holds a member's higher-numbered friends.
     */
    private static final String KARATE_CLUB = """
            0: 1 2 3 4 5 6 7 8 10 11 12 13 17 19 21 31
            1: 2 3 7 13 17 19 21 30
            2: 3 7 8 9 13 27 28 32
            3: 7 12 13
            4: 6 10
            5: 6 10 16
            6: 16
            8: 30 32 33
            9: 33
            13: 33
            14: 32 33
            15: 32 33
            18: 32 33
            19: 33
            20: 32 33
            22: 32 33
            23: 25 27 29 32 33
            24: 25 27 31
            25: 31
            26: 29 33
            27: 33
            28: 31 33
            29: 32 33
            30: 32 33
            31: 32 33
            32: 33
            """;

    private Graphs() {}

    static Graph karateClub() {
        List<Pair> edges = new ArrayList<>();
        KARATE_CLUB
                .lines()
                .map(row -> row.split(":? ", -1))
                .forEach(row -> Arrays.stream(row).skip(1).forEach(friend -> edges.add(new Pair(row[0], friend))));
        return of(edges);
    }

    static Graph of(List<Pair> edges) {
        Graph.Builder graph = new Graph.Builder();
        edges.forEach(edge -> graph.add(edge.first(), edge.second()));
        return graph.build();
    }

    /** From scattered pieces to nearly complete, with repeated edges and loops. */
    static Graph random(long seed, int mostNodes) {
        SplittableRandom random = new SplittableRandom(seed);
        int nodes = random.nextInt(2, mostNodes + 1);
        List<Pair> edges = new ArrayList<>(List.of(edge(0, 1)));
        for (int i = random.nextInt(nodes << random.nextInt(4)); i > 0; i--) {
            edges.add(edge(random.nextInt(nodes), random.nextInt(nodes)));
        }
        return of(edges);
    }

    static List<Pair> clique(int from, int to) {
        return IntStream.range(from, to)
                .boxed()
                .flatMap(a -> IntStream.range(from, a).mapToObj(b -> edge(a, b)))
                .toList();
    }

    static List<Pair> path(int nodes) {
        return IntStream.range(1, nodes).mapToObj(node -> edge(node - 1, node)).toList();
    }

    static Pair edge(int a, int b) {
        return new Pair(String.valueOf(a), String.valueOf(b));
    }

    static List<String> ids(int from, int to) {
        return IntStream.range(from, to).mapToObj(String::valueOf).toList();
    }
}
