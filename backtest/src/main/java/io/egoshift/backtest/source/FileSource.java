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

/** A file's edges, which may be in any order. */
public record FileSource(EdgeFile file, Windows windows, long until) implements Source {
    @Override
    public Tally read(Sink sink) {
        file.rejects().forEach(sink::reject);
        EdgeList edges = file.edges();
        PaneFinder panes = new PaneFinder(windows);
        // By the end of their earliest window.
        NavigableMap<Long, long[]> counts = new TreeMap<>();
        for (int i = 0; i < edges.size(); ) {
            Pane pane = panes.of(edges.time(i));
            long end = windows.end(pane.first());
            int first = i;
            for (; i < edges.size() && pane.holds(edges.time(i)); i++) {
                if (end <= until) {
                    sink.edge(edges.source(i), edges.target(i), edges.time(i));
                }
            }
            counts.computeIfAbsent(end, key -> new long[1])[0] += i - first;
        }
        Map<Long, long[]> kept = counts.headMap(until, true);
        long total = kept.values().stream().mapToLong(count -> count[0]).sum();
        long done = 0;
        for (Map.Entry<Long, long[]> window : kept.entrySet()) {
            done += window.getValue()[0];
            sink.reached(window.getKey(), done, total);
        }
        Tally tally = new Tally();
        tally.add(file.tally().toRecord(0, 0));
        tally.filtered += edges.size() - total;
        tally.used -= edges.size() - total;
        return tally;
    }
}
