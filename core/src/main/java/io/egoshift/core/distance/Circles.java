package io.egoshift.core.distance;

import io.egoshift.core.graph.Pair;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds the circles among an ego's alters: complete linkage on the extended Jaccard distance, with the ego removed.
 *
 * <p>The paper takes the number of clusters as given. Here each connected component is cut where its modularity is
 * highest, with a bias against cutting: two groups stay apart only if the ties between them, and three more, are under
 * three quarters of what chance would give. Plain modularity would cut up any loose group.
 *
 * <p>A component of over {@value #MOST_CLUSTERED} alters has just that many clustered, those with the most ties, and
 * each of the others goes with most of its neighbours. That bounds the cubic part of the cost.
 */
public final class Circles {
    static final int MOST_CLUSTERED = 256;
    private static final double RESOLUTION = 0.75;
    private static final int TIES_PER_CUT = 3;
    /** A smaller component has too few ties to pay for a cut. */
    private static final int FEWEST_TO_CUT = 8;

    private Circles() {}

    /**
     * The circles of a summary or a snapshot, largest first, each in the order of its ids. A circle has two or more
     * alters, and the rest stand alone. The order of the edges does not matter.
     */
    public static List<List<String>> of(String ego, List<Pair> edges) {
        Graph.Builder ties = new Graph.Builder();
        for (Pair edge : edges) {
            if (!edge.touches(ego)) {
                ties.add(edge.first(), edge.second());
            }
        }
        return of(ties.build());
    }

    /** The circles in a graph of ties. */
    public static List<List<String>> of(Graph ties) {
        List<List<String>> circles = new ArrayList<>();
        for (int[] circle : clusters(ties)) {
            if (circle.length > 1) {
                circles.add(ties.ids(circle));
            }
        }
        circles.sort(Comparator.comparingInt(circle -> -circle.size()));
        return circles;
    }

    private static List<int[]> clusters(Graph graph) {
        List<int[]> clusters = new ArrayList<>();
        for (int[] nodes : graph.components()) {
            if (nodes.length < FEWEST_TO_CUT) {
                clusters.add(nodes);
                continue;
            }
            Graph component = graph.among(nodes);
            for (int[] cluster : nodes.length > MOST_CLUSTERED ? aroundCore(component) : bestCut(component)) {
                Arrays.setAll(cluster, i -> nodes[cluster[i]]);
                clusters.add(cluster);
            }
        }
        return clusters;
    }

    /** Of all ways to cut the dendrogram's branches, each at its own height, the one with the highest modularity. */
    private static List<int[]> bestCut(Graph graph) {
        Dendrogram tree = new Dendrogram(ExtendedJaccard.ofConnected(graph), Linkage.COMPLETE);
        List<Dendrogram.Merge> merges = tree.merges();
        boolean[] worthIt = worthMerging(graph, merges);
        boolean[] whole = new boolean[graph.size()];
        List<Dendrogram.Merge> made = new ArrayList<>();
        for (int i = merges.size() - 1; i >= 0; i--) {
            Dendrogram.Merge merge = merges.get(i);
            if (whole[merge.kept()] || worthIt[i]) {
                whole[merge.kept()] = true;
                whole[merge.absorbed()] = true;
                made.add(merge);
            }
        }
        return tree.clustersAfter(made);
    }

    /** Whether each merge's cluster is at least as good whole as in its best parts. */
    private static boolean[] worthMerging(Graph graph, List<Dendrogram.Merge> merges) {
        int size = graph.size();
        int[][] ties = new int[size][size];
        int[] degrees = new int[size];
        for (int node = 0; node < size; node++) {
            degrees[node] = graph.neighbours(node).length;
            for (int other : graph.neighbours(node)) {
                ties[node][other] = 1;
            }
        }
        int[] clusterOf = new int[size];
        Arrays.setAll(clusterOf, node -> node);
        // Modularity is scaled so that nothing is divided, which keeps the sums exact.
        double ends = 2.0 * graph.edgeCount();
        double[] lossIfWhole = new double[size];
        boolean[] worthIt = new boolean[merges.size()];
        for (int i = 0; i < worthIt.length; i++) {
            int kept = merges.get(i).kept();
            int absorbed = merges.get(i).absorbed();
            int across = 0;
            for (int node = 0; node < size; node++) {
                if (clusterOf[node] == absorbed) {
                    clusterOf[node] = kept;
                    across += ties[kept][node];
                }
                ties[kept][node] += ties[absorbed][node];
            }
            double gain = ends * (across + TIES_PER_CUT) - RESOLUTION * degrees[kept] * degrees[absorbed];
            double loss = lossIfWhole[kept] + lossIfWhole[absorbed] - gain;
            worthIt[i] = loss <= 0;
            lossIfWhole[kept] = Math.max(0, loss);
            degrees[kept] += degrees[absorbed];
        }
        return worthIt;
    }

    /** Clusters the best-tied nodes, then spreads their labels outwards, a hop at a time. */
    private static List<int[]> aroundCore(Graph graph) {
        int[] core = IntStream.range(0, graph.size())
                .boxed()
                .sorted(Comparator.comparingInt(node -> -graph.neighbours(node).length))
                .limit(MOST_CLUSTERED)
                .mapToInt(Integer::intValue)
                .sorted()
                .toArray();
        int[] labels = new int[graph.size()];
        Arrays.fill(labels, -1);
        for (int[] cluster : clusters(graph.among(core))) {
            for (int member : cluster) {
                labels[core[member]] = cluster[0];
            }
        }
        for (int[] ring = core; ring.length > 0; ) {
            ring = Arrays.stream(ring)
                    .flatMap(node -> Arrays.stream(graph.neighbours(node)))
                    .filter(node -> labels[node] < 0)
                    .distinct()
                    .toArray();
            int[] chosen = Arrays.stream(ring)
                    .map(node -> commonestLabel(graph.neighbours(node), labels))
                    .toArray();
            for (int i = 0; i < ring.length; i++) {
                labels[ring[i]] = chosen[i];
            }
        }
        return Dendrogram.groups(labels);
    }

    private static int commonestLabel(int[] nodes, int[] labels) {
        int[] votes = new int[MOST_CLUSTERED];
        for (int node : nodes) {
            if (labels[node] >= 0) {
                votes[labels[node]]++;
            }
        }
        int commonest = 0;
        for (int label = 1; label < votes.length; label++) {
            if (votes[label] > votes[commonest]) {
                commonest = label;
            }
        }
        return commonest;
    }
}
