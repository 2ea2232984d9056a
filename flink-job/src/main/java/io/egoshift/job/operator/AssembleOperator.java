package io.egoshift.job.operator;

import io.egoshift.core.assembly.Assembler;
import io.egoshift.core.assembly.Colouring;
import io.egoshift.core.assembly.WindowGraph;
import io.egoshift.core.graph.Node;
import io.egoshift.core.graph.Runs;
import io.egoshift.formats.file.Watchlist;
import io.egoshift.job.Block;
import io.egoshift.job.Keys;
import io.egoshift.job.state.IdCodec;
import io.egoshift.job.state.Packer;
import io.egoshift.settings.EgoSettings;
import io.egoshift.settings.JobSettings;
import io.egoshift.settings.Settings;
import java.io.IOException;
import java.util.Arrays;
import org.apache.avro.io.BinaryDecoder;
import org.apache.flink.streaming.api.operators.InternalTimer;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * Turns the edges of each cell into fragments of ego-networks, as each window closes.
 *
 * <p>State: each block of edges once, under its last window, until that window closes.
 */
@SuppressWarnings("NullAway.Init") // Flink calls open() before anything else.
public final class AssembleOperator extends WindowedOperator<Block> {
    private static final long serialVersionUID = 1L;

    private final Watchlist watchlist;
    private final long until;
    private transient Assembler assembler;
    private transient Colouring colouring;
    private transient long lastClosed;
    // What has been sent since the last watermark.
    private transient int batchWindows;
    private transient long batchEdges;
    /** By key group. They are empty between windows. */
    private transient Fragments[] outgoing;

    /** Windows that end after {@code until} are dropped. */
    public AssembleOperator(Settings settings, Watchlist watchlist, long until) {
        super(settings);
        this.watchlist = watchlist;
        this.until = until;
    }

    @Override
    public void open() throws Exception {
        super.open();
        assembler = new Assembler(EgoSettings.caps(settings), watchlist);
        colouring = new Colouring(settings.get(JobSettings.COLOURS));
        lastClosed = Long.MIN_VALUE;
        outgoing = new Fragments[JobSettings.MAX_PARALLELISM];
        Arrays.setAll(outgoing, group -> new Fragments());
    }

    @Override
    public void processElement(StreamRecord<Block> element) throws Exception {
        Block block = element.getValue();
        pending.add(block.key(), block.last(), packer.pack(out -> {
            out.writeLong(block.first());
            out.writeFixed(block.bytes());
        }));
        closeOnTime(block.key(), block.first());
    }

    @Override
    public void onEventTime(InternalTimer<String, Long> timer) throws Exception {
        String key = timer.getKey();
        long window = timer.getNamespace();
        if (timer.getTimestamp() > until) {
            return;
        }
        if (window > lastClosed) {
            lastClosed = window;
            if (++batchWindows > Runs.MOST_WINDOWS || batchEdges >= Runs.ENOUGH_EDGES) {
                // One watermark may close many windows, and the trackers need not hold them all.
                output.emitWatermark(new Watermark(timer.getTimestamp() - 1));
                batchWindows = 1;
                batchEdges = 0;
            }
        }
        WindowGraph.Builder graph = new WindowGraph.Builder();
        boolean slidesOn = false;
        for (long last = window; last < window + windows.overlap(); last++) {
            for (byte[] block : pending.read(key, last)) {
                slidesOn |= addEdges(block, window, graph) && last > window;
            }
        }
        pending.remove(key, window);
        if (slidesOn) {
            closeOnTime(key, window + 1);
        }
        send(graph.build(window), Keys.cellOf(key));
    }

    /** At the end of the input, an empty block tells every key group the last window that had edges. */
    @Override
    public void processWatermark(Watermark mark) throws Exception {
        if (mark.equals(Watermark.MAX_WATERMARK)) {
            getTimeServiceManager().orElseThrow().advanceWatermark(mark);
            for (String group : Keys.ofGroups()) {
                output.collect(new StreamRecord<>(new Block(group, lastClosed, lastClosed, new byte[0])));
            }
        }
        super.processWatermark(mark);
        batchWindows = 0;
        batchEdges = 0;
    }

    private void send(WindowGraph graph, int cell) {
        batchEdges += graph.edgeCount();
        assembler.fragments(graph, colouring, cell, (ego, fragment) -> {
            int group = Keys.groupOf(ego.id());
            outgoing[group].add(ego, fragment);
            if (outgoing[group].isFull()) {
                flush(group, graph.window());
            }
        });
        for (int group = 0; group < outgoing.length; group++) {
            if (!outgoing[group].isEmpty()) {
                flush(group, graph.window());
            }
        }
    }

    private void flush(int group, long window) {
        output.collect(new StreamRecord<>(
                new Block(Keys.ofGroups().get(group), window, window, outgoing[group].drain(packer))));
    }

    /** Adds a block's edges if it has begun by this window, and says whether it has. */
    private boolean addEdges(byte[] block, long window, WindowGraph.Builder graph) throws IOException {
        BinaryDecoder in = Packer.unpack(block);
        if (in.readLong() > window) {
            return false;
        }
        Node[] ends = IdCodec.read(in, pool);
        for (int i = 0; i < ends.length; i += 2) {
            graph.add(ends[i], ends[i + 1]);
        }
        return true;
    }
}
