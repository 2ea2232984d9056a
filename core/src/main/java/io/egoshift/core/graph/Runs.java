package io.egoshift.core.graph;

import java.util.ArrayList;
import java.util.List;

/**
 * Gathers the snapshots of a batch of windows by ego, so that each ego's state is fetched once for them all. Egos stay in
 * order of first sight, and each one's snapshots in the order they came.
 */
public final class Runs {
    public static final int MOST_WINDOWS = 16;
    /** A batch also ends once its windows have so many edges. */
    public static final int ENOUGH_EDGES = 1 << 20;

    private final NodeIndex egos = new NodeIndex();
    private final List<List<Snapshot>> runs = new ArrayList<>();

    public void add(Node ego, Snapshot snapshot) {
        int number = egos.add(ego);
        if (number == runs.size()) {
            runs.add(new ArrayList<>(2));
        }
        runs.get(number).add(snapshot);
    }

    /** Egos are numbered from 0. */
    public int size() {
        return runs.size();
    }

    public Node ego(int number) {
        return egos.get(number);
    }

    public List<Snapshot> run(int number) {
        return runs.get(number);
    }
}
