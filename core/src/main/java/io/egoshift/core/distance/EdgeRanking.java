package io.egoshift.core.distance;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/**
 * The use that Camby and Caporossi (2017, section 7) propose: an edge between distant nodes is likely spurious, and
 * near nodes with no edge are likely missing one. Equals are in the order of their nodes.
 */
public final class EdgeRanking {
    /** Two nodes, the lower first. */
    public record Candidate(int a, int b, double distance) {}

    private static final Comparator<Candidate> BY_NODES =
            Comparator.comparingInt(Candidate::a).thenComparingInt(Candidate::b);
    private static final Comparator<Candidate> NEAREST_FIRST = Comparator.comparingDouble(Candidate::distance);

    private EdgeRanking() {}

    /** At most so many edges, the longest first. */
    public static List<Candidate> spurious(Graph graph, Distances distances, int most) {
        return best(graph, distances, true, NEAREST_FIRST.reversed().thenComparing(BY_NODES), most);
    }

    /** At most so many pairs with no edge, the nearest first. */
    public static List<Candidate> missing(Graph graph, Distances distances, int most) {
        return best(graph, distances, false, NEAREST_FIRST.thenComparing(BY_NODES), most);
    }

    private static List<Candidate> best(
            Graph graph, Distances distances, boolean adjacent, Comparator<Candidate> order, int most) {
        PriorityQueue<Candidate> worstFirst = new PriorityQueue<>(order.reversed());
        for (int b = 0; b < graph.size(); b++) {
            BitSet neighbours = new BitSet();
            Arrays.stream(graph.neighbours(b)).forEach(neighbours::set);
            for (int a = 0; a < b; a++) {
                if (neighbours.get(a) == adjacent) {
                    Candidate candidate = new Candidate(a, b, distances.between(a, b));
                    if (worstFirst.size() < most) {
                        worstFirst.add(candidate);
                    } else if (order.compare(candidate, worstFirst.element()) < 0) {
                        worstFirst.remove();
                        worstFirst.add(candidate);
                    }
                }
            }
        }
        return worstFirst.stream().sorted(order).toList();
    }
}
