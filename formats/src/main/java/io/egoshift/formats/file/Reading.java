package io.egoshift.formats.file;

import io.egoshift.avro.RejectRecord;
import io.egoshift.core.graph.Edge;
import io.egoshift.core.graph.EdgeList;
import io.egoshift.formats.EdgeRules;
import io.egoshift.formats.Rejection;
import io.egoshift.formats.Tally;
import io.egoshift.formats.field.RawEdge;
import io.egoshift.formats.field.TimeReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import org.jspecify.annotations.Nullable;

/** One pass over a file, with one time format and one limit on the future. */
final class Reading {
    /** Rejects past so many bytes are only counted. */
    private static final long KEPT_REJECT_BYTES = 16 << 20;

    private static final int REJECT_OVERHEAD_BYTES = 256;
    private static final int BATCH = 4096;
    private static final long DAY = 86_400_000;
    /** A file that begins later than 2199 has been misread, and not simulated. */
    private static final int LAST_FIRST_DAY = 84_005;

    private final EdgeFile file = new EdgeFile(new EdgeList(), new Tally(), new ArrayList<>());
    private final BitSet futureDays = new BitSet();
    private List<Edge> unstored = new ArrayList<>();
    private ForkJoinTask<?> storing = ForkJoinPool.commonPool().submit(() -> {});
    private long rejectBytes;
    private long lastTime = Long.MIN_VALUE;

    /** Reads the whole file. With no reader of times, every time is 0. */
    Reading(Layout layout, @Nullable TimeReader times, long latest) throws IOException {
        RawEdge raw = new RawEdge();
        TimeReader reader = times == null ? text -> 0 : times;
        try (Rows rows = layout.opener().open()) {
            while (true) {
                raw.clear();
                if (times == null) {
                    raw.setMillis(0);
                }
                try {
                    if (!rows.next(raw)) {
                        break;
                    }
                    accept(raw.toEdge(reader), latest);
                } catch (Rejection rejection) {
                    reject(rejection, rows);
                }
            }
            store();
            storing.join();
            rows.verify(file.edges());
        }
    }

    EdgeFile file() {
        return file;
    }

    /** The end of the edges that run on into the future with no longer gap than this, as a simulation's do. */
    OptionalLong endOfRun(long gapMillis) {
        long gap = gapMillis / DAY + 1;
        int next = futureDays.nextSetBit(0);
        long day = lastTime == Long.MIN_VALUE && next <= LAST_FIRST_DAY ? next : Math.floorDiv(lastTime, DAY);
        OptionalLong end = OptionalLong.empty();
        for (; next >= 0 && next - day <= gap; next = futureDays.nextSetBit(next + 1)) {
            day = next;
            end = OptionalLong.of((day + 1) * DAY - 1);
        }
        return end;
    }

    private void accept(Edge edge, long latest) throws Rejection {
        if (edge.time() > latest && edge.time() <= EdgeRules.LATEST) {
            futureDays.set((int) (edge.time() / DAY));
        }
        EdgeRules.check(edge, latest);
        lastTime = Math.max(lastTime, edge.time());
        if (edge.isSelfLoop()) {
            file.tally().filtered++;
        } else {
            file.tally().used++;
            unstored.add(edge);
            if (unstored.size() == BATCH) {
                store();
            }
        }
    }

    /** Looking ids up takes a third of the time, so another thread does it. */
    private void store() {
        List<Edge> batch = unstored;
        unstored = new ArrayList<>(BATCH);
        storing.join();
        storing = ForkJoinPool.commonPool()
                .submit(() -> batch.forEach(edge -> file.edges().add(edge.source(), edge.target(), edge.time())));
    }

    private void reject(Rejection rejection, Rows rows) {
        file.tally().rejected++;
        if (rejectBytes < KEPT_REJECT_BYTES) {
            RejectRecord reject = rejection.atLine(rows.position(), rows.original());
            rejectBytes += REJECT_OVERHEAD_BYTES + reject.getOriginal().remaining();
            file.rejects().add(reject);
        }
    }
}
