package io.egoshift.backtest.replay;

import io.egoshift.avro.RejectRecord;
import io.egoshift.backtest.source.Source;
import io.egoshift.core.assembly.Assembler;
import io.egoshift.core.assembly.OpenWindows;
import io.egoshift.core.assembly.WindowGraph;
import io.egoshift.core.graph.Node;
import io.egoshift.core.graph.Runs;
import io.egoshift.formats.Tally;
import io.egoshift.settings.EgoSettings;
import io.egoshift.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * One reading of a source. Egos are shared out among workers by their hashes, and while the workers take one batch of
 * windows, the calling thread reads on and builds the next batch's graphs.
 */
public final class Pass implements Source.Sink {
    private final long until;
    private final OpenWindows open;
    private final List<? extends Worker> workers;
    private final List<Assembler> assemblers;
    private final Runnable betweenBatches;
    private final Monitor monitor;
    private final ForkJoinPool pool;
    private final List<ForkJoinTask<?>> running = new ArrayList<>();
    private final List<WindowGraph> batch = new ArrayList<>();
    private long batchEdges;
    private long lastWindow = Long.MIN_VALUE;

    private Pass(
            long until,
            Settings settings,
            Predicate<Node> watched,
            List<? extends Worker> workers,
            Runnable betweenBatches,
            Monitor monitor) {
        this.until = until;
        this.workers = workers;
        this.betweenBatches = betweenBatches;
        this.monitor = monitor;
        int count = workers.size();
        open = new OpenWindows(EgoSettings.windows(settings));
        pool = new ForkJoinPool(count);
        assemblers = IntStream.range(0, count)
                .mapToObj(share -> new Assembler(
                        EgoSettings.caps(settings),
                        node -> (node.hash() >>> 32) % count == share && watched.test(node)))
                .toList();
    }

    /**
     * Gives the workers every snapshot of the watched egos.
     *
     * @param betweenBatches runs on the calling thread while no worker does, after each batch and at the end
     */
    public static Tally run(
            Source source,
            Settings settings,
            Predicate<Node> watched,
            List<? extends Worker> workers,
            Runnable betweenBatches,
            Monitor monitor) {
        Pass pass = new Pass(source.until(), settings, watched, workers, betweenBatches, monitor);
        try {
            Tally tally = source.read(pass);
            pass.open.close(source.until(), pass::assemble);
            pass.startBatch();
            pass.start(share -> workers.get(share).finish(pass.lastWindow));
            pass.settle();
            return tally;
        } finally {
            pass.pool.shutdownNow();
        }
    }

    @Override
    public void edge(Node source, Node target, long time) {
        open.add(source, target, time);
    }

    @Override
    public void reached(long watermark, long done, long total) {
        open.close(Math.min(watermark, until), this::assemble);
        monitor.progress(done, total, watermark);
    }

    @Override
    public void reject(RejectRecord reject) {
        monitor.reject(reject);
    }

    private void assemble(WindowGraph graph) {
        lastWindow = graph.window();
        batch.add(graph);
        batchEdges += graph.edgeCount();
        if (batch.size() == Runs.MOST_WINDOWS || batchEdges >= Runs.ENOUGH_EDGES) {
            startBatch();
        }
    }

    private void startBatch() {
        List<WindowGraph> graphs = List.copyOf(batch);
        batch.clear();
        batchEdges = 0;
        start(share -> {
            Runs runs = new Runs();
            graphs.forEach(graph -> assemblers.get(share).snapshots(graph, runs::add));
            for (int ego = 0; ego < runs.size(); ego++) {
                workers.get(share).accept(runs.ego(ego), runs.run(ego));
            }
        });
    }

    private void start(IntConsumer task) {
        settle();
        IntStream.range(0, workers.size()).forEach(share -> running.add(pool.submit(() -> task.accept(share))));
    }

    private void settle() {
        running.forEach(ForkJoinTask::join);
        running.clear();
        betweenBatches.run();
    }
}
