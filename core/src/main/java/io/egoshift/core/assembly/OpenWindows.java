package io.egoshift.core.assembly;

import io.egoshift.core.graph.EdgeList;
import io.egoshift.core.graph.Node;
import io.egoshift.core.window.Pane;
import io.egoshift.core.window.PaneFinder;
import io.egoshift.core.window.Windows;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Holds edges in memory, once each, until all their windows have closed. Not thread-safe. */
public final class OpenWindows {
    private final Windows windows;
    private final PaneFinder finder;
    private final TreeMap<Pane, List<Node>> endpoints = new TreeMap<>(Comparator.comparingLong(Pane::from));
    private @Nullable Pane latestPane;
    private List<Node> latestEndpoints = List.of();
    private long lastClosed = Long.MIN_VALUE;

    public OpenWindows(Windows windows) {
        this.windows = windows;
        this.finder = new PaneFinder(windows);
    }

    /** Adds an edge between two different nodes. None of its windows may have closed. */
    public void add(Node source, Node target, long time) {
        if (latestPane == null || !latestPane.holds(time)) {
            latestPane = finder.of(time);
            latestEndpoints = endpoints.computeIfAbsent(latestPane, pane -> new ArrayList<>());
        }
        latestEndpoints.add(source);
        latestEndpoints.add(target);
    }

    public void addAll(EdgeList edges) {
        for (int i = 0; i < edges.size(); i++) {
            add(edges.source(i), edges.target(i), edges.time(i));
        }
    }

    /** Closes, in order, each window that has edges and ends at or before the watermark. */
    public void close(long watermark, Consumer<WindowGraph> out) {
        while (!endpoints.isEmpty()) {
            long window = Math.max(lastClosed + 1, endpoints.firstKey().first());
            if (windows.end(window) > watermark) {
                return;
            }
            WindowGraph graph = graphOf(window);
            lastClosed = window;
            while (!endpoints.isEmpty() && endpoints.firstKey().last() <= window) {
                endpoints.pollFirstEntry();
            }
            out.accept(graph);
        }
    }

    private WindowGraph graphOf(long window) {
        WindowGraph.Builder graph = new WindowGraph.Builder();
        for (Map.Entry<Pane, List<Node>> pane : endpoints.entrySet()) {
            if (pane.getKey().first() > window) {
                break;
            }
            List<Node> nodes = pane.getValue();
            for (int i = 0; i < nodes.size(); i += 2) {
                graph.add(nodes.get(i), nodes.get(i + 1));
            }
        }
        return graph.build(window);
    }
}
