package io.egoshift.backtest.source;

import io.egoshift.core.graph.EdgeList;
import io.egoshift.core.window.Pane;
import io.egoshift.core.window.PaneFinder;
import io.egoshift.core.window.Windows;
import io.egoshift.formats.Tally;
import io.egoshift.formats.file.EdgeFile;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A file's edges, which may be in any order. A window closes as soon as no later row can fall in it. */
public record FileSource(EdgeFile file, Windows windows, long until) implements Source {
    @Override
    public Tally read(Sink sink) {
        file.rejects().forEach(sink::reject);
        EdgeList edges = file.edges();
        // The edges still to come, by the end of their earliest window.
        NavigableMap<Long, Long> unread = new TreeMap<>();
        forEachRun((end, from, to) -> unread.merge(end, (long) to - from, Long::sum));
        NavigableMap<Long, Long> unclosed = new TreeMap<>(unread);
        long total = unread.values().stream().mapToLong(Long::longValue).sum();
        long[] done = {0};
        forEachRun((end, from, to) -> {
            for (int i = from; i < to; i++) {
                sink.edge(edges.source(i), edges.target(i), edges.time(i));
            }
            unread.merge(end, (long) from - to, (left, taken) -> left + taken == 0 ? null : left + taken);
            while (!unclosed.isEmpty() && !unread.containsKey(unclosed.firstKey())) {
                Map.Entry<Long, Long> window = unclosed.pollFirstEntry();
                done[0] += window.getValue();
                sink.reached(window.getKey(), done[0], total);
            }
        });
        Tally tally = new Tally();
        tally.add(file.tally().toRecord(0, 0));
        tally.filtered += edges.size() - total;
        tally.used -= edges.size() - total;
        return tally;
    }

    /** Visits the runs of edges that share their windows, unless all of those end after {@code until}. */
    private void forEachRun(Run visitor) {
        EdgeList edges = file.edges();
        PaneFinder panes = new PaneFinder(windows);
        for (int from = 0, to = 0; from < edges.size(); from = to) {
            Pane pane = panes.of(edges.time(from));
            while (to < edges.size() && pane.holds(edges.time(to))) {
                to++;
            }
            long end = windows.end(pane.first());
            if (end <= until) {
                visitor.visit(end, from, to);
            }
        }
    }

    private interface Run {
        /** The edges {@code [from, to)}, whose earliest window ends at {@code end}. */
        void visit(long end, int from, int to);
    }
}
