package io.egoshift.core.distance;

/** For every node, the nodes within some number of hops, as bits. The radius starts at one hop. */
final class Balls {
    private final Graph graph;
    private final int[] sizes;
    private long[][] bits;

    Balls(Graph graph) {
        this.graph = graph;
        sizes = new int[graph.size()];
        bits = new long[graph.size()][(graph.size() + Long.SIZE - 1) / Long.SIZE];
        for (int node = 0; node < bits.length; node++) {
            bits[node][node / Long.SIZE] |= 1L << node;
            for (int other : graph.neighbours(node)) {
                bits[node][other / Long.SIZE] |= 1L << other;
            }
            sizes[node] = graph.neighbours(node).length + 1;
        }
    }

    /** Adds a hop to the radius, and tells whether any ball is the larger for it. */
    boolean grow() {
        long[][] wider = bits.clone();
        boolean grew = false;
        for (int node = 0; node < bits.length; node++) {
            if (sizes[node] < bits.length) {
                long[] ball = bits[node].clone();
                for (int other : graph.neighbours(node)) {
                    long[] theirs = bits[other];
                    for (int word = 0; word < ball.length; word++) {
                        ball[word] |= theirs[word];
                    }
                }
                int size = common(ball, ball);
                grew |= size > sizes[node];
                sizes[node] = size;
                wider[node] = ball;
            }
        }
        bits = wider;
        return grew;
    }

    /** The Jaccard distance between two nodes' balls. */
    double distance(int a, int b) {
        boolean nested = sizes[a] == bits.length || sizes[b] == bits.length;
        return Jaccard.distance(sizes[a], sizes[b], nested ? Math.min(sizes[a], sizes[b]) : common(bits[a], bits[b]));
    }

    private static int common(long[] first, long[] second) {
        int count = 0;
        for (int word = 0; word < first.length; word++) {
            count += Long.bitCount(first[word] & second[word]);
        }
        return count;
    }
}
