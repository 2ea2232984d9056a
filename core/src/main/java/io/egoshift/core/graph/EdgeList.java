package io.egoshift.core.graph;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Edges in columns, at 16 bytes each. Nodes are held once, and edges refer to them by number. */
public final class EdgeList {
    private static final int RADIX_BITS = 11;

    private final Map<String, Integer> numbers = new HashMap<>();
    private final List<Node> nodes = new ArrayList<>();
    private int[] ends = new int[32];
    private long[] times = new long[16];
    private int size;

    public void add(String source, String target, long time) {
        if (size == times.length) {
            times = Arrays.copyOf(times, size + (size >> 1));
            ends = Arrays.copyOf(ends, 2 * times.length);
        }
        ends[2 * size] = numberOf(source);
        ends[2 * size + 1] = numberOf(target);
        times[size++] = time;
    }

    public int size() {
        return size;
    }

    public Node source(int index) {
        return nodes.get(ends[2 * index]);
    }

    public Node target(int index) {
        return nodes.get(ends[2 * index + 1]);
    }

    public long time(int index) {
        return times[index];
    }

    /** Each node once, in order of first sight. */
    public List<Node> nodes() {
        return Collections.unmodifiableList(nodes);
    }

    /** The edges by time, and those of one time in the order they were added. */
    public Stream<Edge> inTimeOrder() {
        boolean sorted = IntStream.range(1, size).allMatch(index -> times[index - 1] <= times[index]);
        return (sorted ? IntStream.range(0, size) : IntStream.of(timeOrder()))
                .mapToObj(index -> new Edge(source(index).id(), target(index).id(), time(index)));
    }

    /** A radix sort, which is stable and boxes nothing. */
    private int[] timeOrder() {
        long least = Arrays.stream(times, 0, size).min().orElse(0);
        long span = Arrays.stream(times, 0, size).max().orElse(0) - least;
        int mask = (1 << RADIX_BITS) - 1;
        int[] order = IntStream.range(0, size).toArray();
        int[] next = new int[size];
        for (int shift = 0; shift < Long.SIZE && span >>> shift != 0; shift += RADIX_BITS) {
            int[] starts = new int[mask + 2];
            for (int index = 0; index < size; index++) {
                starts[((int) ((times[index] - least) >>> shift) & mask) + 1]++;
            }
            for (int digit = 0; digit < mask; digit++) {
                starts[digit + 1] += starts[digit];
            }
            for (int index : order) {
                next[starts[(int) ((times[index] - least) >>> shift) & mask]++] = index;
            }
            int[] spare = order;
            order = next;
            next = spare;
        }
        return order;
    }

    private int numberOf(String id) {
        Integer number = numbers.get(id);
        if (number == null) {
            number = nodes.size();
            numbers.put(id, number);
            nodes.add(new Node(id));
        }
        return number;
    }
}
