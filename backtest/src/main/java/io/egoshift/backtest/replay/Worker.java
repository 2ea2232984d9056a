package io.egoshift.backtest.replay;

import io.egoshift.core.graph.Node;
import io.egoshift.core.graph.Snapshot;
import java.util.List;

/** Takes the snapshots of a share of the egos, each ego's in time order, on one thread at a time. */
public interface Worker {
    /** Takes the next few snapshots of an ego. */
    void accept(Node ego, List<Snapshot> run);

    /** The input has ended with this window. */
    default void finish(long lastWindow) {}

    /** A worker that does this one's work, then another's. */
    default Worker and(Worker next) {
        Worker first = this;
        return new Worker() {
            @Override
            public void accept(Node ego, List<Snapshot> run) {
                first.accept(ego, run);
                next.accept(ego, run);
            }

            @Override
            public void finish(long lastWindow) {
                first.finish(lastWindow);
                next.finish(lastWindow);
            }
        };
    }
}
