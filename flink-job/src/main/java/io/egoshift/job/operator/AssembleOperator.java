package io.egoshift.job.operator;

import io.egoshift.core.assembly.Assembler;
import io.egoshift.core.assembly.Colouring;
import io.egoshift.core.assembly.WindowGraph;
import io.egoshift.formats.file.Watchlist;
import io.egoshift.job.Block;
import io.egoshift.job.Keys;
import io.egoshift.job.state.Packer;
import io.egoshift.job.state.SnapshotCodec;
import io.egoshift.settings.EgoSettings;
import io.egoshift.settings.JobSettings;
import io.egoshift.settings.Settings;
import java.io.IOException;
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
    }

    @Override
    public void processElement(StreamRecord<Block> element) throws Exception {
        Block block = element.getValue();
        pending.add(block.key(), block.last(), packer.pack(out -> {
            out.writeLong(block.first());
            out.writeBytes(block.bytes());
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
            // One watermark may close many windows, and the trackers need not hold them all.
            output.emitWatermark(new Watermark(timer.getTimestamp() - 1));
            lastClosed = window;
        }
        WindowGraph.Builder graph = new WindowGraph.Builder();
        boolean slidesOn = false;
        for (long last = window; last < window + windows.overlap(); last++) {
            for (byte[] blocks : pending.read(key, last)) {
                slidesOn |= addEdges(blocks, window, graph) && last > window;
            }
        }
        pending.remove(key, window);
        if (slidesOn) {
            closeOnTime(key, window + 1);
        }
        assembler.fragments(graph.build(window), colouring, Keys.cellOf(key), (ego, fragment) -> {
            byte[] bytes = packer.pack(out -> {
                out.writeString(ego.id());
                new SnapshotCodec().write(fragment, out);
            });
            output.collect(new StreamRecord<>(new Block(ego.id(), window, window, bytes)));
        });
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
    }

    /** Adds the edges of the blocks that have begun by this window, and says whether there were any. */
    private boolean addEdges(byte[] blocks, long window, WindowGraph.Builder graph) throws IOException {
        boolean any = false;
        for (BinaryDecoder in = Packer.unpack(blocks); !in.isEnd(); ) {
            if (in.readLong() > window) {
                in.skipBytes();
                continue;
            }
            any = true;
            for (BinaryDecoder edges = Packer.unpack(in.readBytes(null).array()); !edges.isEnd(); ) {
                graph.add(pool.of(edges.readString()), pool.of(edges.readString()));
            }
        }
        return any;
    }
}
