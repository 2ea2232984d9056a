package io.egoshift.core.graph;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Edges in columns, at 16 bytes each. */
public final class EdgeList {
    private final NodePool pool = new NodePool();
    private Node[] ends = new Node[32];
    private long[] times = new long[16];
    private int size;

    public void add(String source, String target, long time) {
        if (size == times.length) {
            times = Arrays.copyOf(times, size + (size >> 1));
            ends = Arrays.copyOf(ends, 2 * times.length);
        }
        ends[2 * size] = pool.of(source);
        ends[2 * size + 1] = pool.of(target);
        times[size++] = time;
    }

    public int size() {
        return size;
    }

    public Node source(int index) {
        return ends[2 * index];
    }

    public Node target(int index) {
        return ends[2 * index + 1];
    }

    public long time(int index) {
        return times[index];
    }

    /** The edges by time, and those of one time in the order they were added. */
    public Stream<Edge> inTimeOrder() {
        return IntStream.range(0, size)
                .boxed()
                .sorted(Comparator.comparingLong(this::time))
                .map(index -> new Edge(source(index).id(), target(index).id(), time(index)));
    }
}
