package io.egoshift.formats.sequence;

import io.egoshift.core.assembly.Caps;
import io.egoshift.core.graph.Cutoffs;
import io.egoshift.core.graph.IntList;
import io.egoshift.core.graph.Node;
import io.egoshift.core.graph.NodeIndex;
import io.egoshift.core.graph.Pair;
import io.egoshift.core.graph.Snapshot;
import io.egoshift.core.median.SetSequence;
import io.egoshift.core.median.Summary;
import io.egoshift.formats.Rejection;
import io.egoshift.formats.field.TimeFormat;
import io.egoshift.formats.field.TimeReader;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One ego's snapshots from a file, in the forms that medians and the change score work on. */
public final class EgoSequence {
    private static final TimeReader ISO =
            TimeFormat.named("iso", ZoneOffset.UTC).reader();

    private final String ego;
    private final List<Row> rows;
    private final Node[] nodes;

    EgoSequence(String ego, List<Row> rows, Node[] nodes) {
        this.ego = ego;
        this.rows = rows;
        this.nodes = nodes;
    }

    /**
     * The snapshots as sets of numbers.
     *
     * @param edges the edge that each number stands for, in text order
     */
    @SuppressWarnings("ArrayRecordComponent")
    public record Numbered(List<Pair> edges, int[][] sets) {
        public SetSequence sequence() {
            return new SetSequence(edges.size(), sets);
        }

        public List<Pair> edgesOf(Summary summary) {
            return Arrays.stream(summary.elements()).mapToObj(edges::get).toList();
        }
    }

    public String ego() {
        return ego;
    }

    public int length() {
        return rows.size();
    }

    public Optional<String> start(int snapshot) {
        return Optional.ofNullable(rows.get(snapshot).start());
    }

    public Optional<String> end(int snapshot) {
        return Optional.ofNullable(rows.get(snapshot).end());
    }

    public Numbered numbered() {
        long[] all = new long[rows.stream().mapToInt(row -> row.edges().length).sum()];
        int filled = 0;
        for (Row row : rows) {
            System.arraycopy(row.edges(), 0, all, filled, row.edges().length);
            filled += row.edges().length;
        }
        long[] edges = ascending(all);
        int[][] sets = new int[rows.size()][];
        for (int i = 0; i < sets.length; i++) {
            long[] own = ascending(rows.get(i).edges());
            sets[i] = new int[own.length];
            Arrays.setAll(sets[i], position -> Arrays.binarySearch(edges, own[position]));
        }
        return new Numbered(
                Arrays.stream(edges)
                        .mapToObj(edge -> new Pair(nodes[Row.lower(edge)].id(), nodes[Row.higher(edge)].id()))
                        .toList(),
                sets);
    }

    /**
     * The snapshots that are evidence of a circle. Empty ones are left out, since silence is not a change, and so is
     * each whose window overlaps the last one kept. Every node but the ego counts as an alter, and a
     * snapshot's window is its place in the sequence.
     */
    public List<Snapshot> independentSnapshots(Caps caps) {
        List<Snapshot> snapshots = new ArrayList<>();
        Optional<Instant> lastStart = Optional.empty();
        Optional<Instant> lastEnd = Optional.empty();
        for (int i = 0; i < rows.size(); i++) {
            Optional<Instant> start = start(i).flatMap(EgoSequence::instant);
            Optional<Instant> end = end(i).flatMap(EgoSequence::instant);
            if (rows.get(i).edges().length > 0 && !(isBefore(start, lastEnd) && isBefore(lastStart, end))) {
                snapshots.add(snapshot(i, ascending(rows.get(i).edges()), caps));
                lastStart = start;
                lastEnd = end;
            }
        }
        return snapshots;
    }

    private Snapshot snapshot(int window, long[] edges, Caps caps) {
        NodeIndex seen = new NodeIndex();
        for (long edge : edges) {
            seen.add(nodes[Row.lower(edge)]);
            seen.add(nodes[Row.higher(edge)]);
        }
        List<Node> all =
                Stream.of(seen.sorted()).filter(node -> !node.id().equals(ego)).toList();
        // The caps take their cutoff from the first alter too many.
        Node[] alters = all.stream().limit(caps.alters() + 1L).toArray(Node[]::new);
        NodeIndex positions = new NodeIndex();
        Stream.of(alters).forEach(positions::add);
        IntList ties = new IntList();
        for (long edge : edges) {
            int one = positions.find(nodes[Row.lower(edge)]);
            int other = positions.find(nodes[Row.higher(edge)]);
            if (one >= 0 && other >= 0) {
                ties.add(Snapshot.tie(Math.min(one, other), Math.max(one, other)));
            }
        }
        int[] sorted = ties.toArray();
        Arrays.sort(sorted);
        return caps.merge(List.of(new Snapshot(window, alters, sorted, all.size(), Cutoffs.NONE)));
    }

    private static boolean isBefore(Optional<Instant> one, Optional<Instant> other) {
        return one.isPresent() && other.isPresent() && one.get().isBefore(other.get());
    }

    /** Times are optional, so those in other forms are only labels. */
    private static Optional<Instant> instant(String text) {
        try {
            return Optional.of(Instant.ofEpochMilli(ISO.millis(text)));
        } catch (Rejection label) {
            return Optional.empty();
        }
    }

    /** The distinct values, in order. */
    private static long[] ascending(long[] values) {
        long[] sorted = values.clone();
        Arrays.sort(sorted);
        int count = 0;
        for (long value : sorted) {
            if (count == 0 || value != sorted[count - 1]) {
                sorted[count++] = value;
            }
        }
        return Arrays.copyOf(sorted, count);
    }
}
