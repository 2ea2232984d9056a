package io.egoshift.job.state;

import io.egoshift.core.graph.Node;
import io.egoshift.core.graph.Snapshot;
import io.egoshift.core.track.Buffer;
import io.egoshift.core.track.EgoState;
import io.egoshift.core.track.OpenSegment;
import io.egoshift.formats.NodePool;
import java.io.IOException;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.Encoder;

/** The stored form of an ego: a head, and a buffer for each lane. Each part begins with the format's version. */
final class EgoCodec {
    private EgoCodec() {}

    static void writeHead(EgoState state, Encoder out) throws IOException {
        out.writeInt(StateFormat.VERSION);

        out.writeLong(state.lastWindow());
        out.writeLong(state.snapshots());
        out.writeInt(state.lastLane());
        out.writeLong(state.segment().firstWindow());
        out.writeLong(state.segment().firstOrdinal());
        out.writeInt(state.segment().version());
        out.writeLong(state.segment().publishedLength());
    }

    static EgoState readHead(Decoder in, Node ego, IntFunction<Buffer> buffers) throws IOException {
        StateFormat.check(in.readInt());

        long lastWindow = in.readLong();
        long snapshots = in.readLong();
        int lastLane = in.readInt();
        OpenSegment segment = new OpenSegment(in.readLong(), in.readLong(), in.readInt(), in.readLong());
        return new EgoState(ego, lastWindow, snapshots, lastLane, segment, buffers);
    }

    static void writeBuffer(Buffer buffer, Encoder out) throws IOException {
        out.writeInt(StateFormat.VERSION);
        List<Snapshot> snapshots = IntStream.range(0, buffer.size())
                .mapToObj(buffer.history()::get)
                .toList();
        SnapshotCodec.write(snapshots, out);
        for (int i = 0; i < buffer.size(); i++) {
            out.writeLong(buffer.ordinal(i));
            out.writeLong(snapshots.get(i).window() - buffer.previousWindow(i));
        }
    }

    static Buffer readBuffer(Decoder in, NodePool pool) throws IOException {
        StateFormat.check(in.readInt());
        Buffer buffer = new Buffer();
        for (Snapshot snapshot : SnapshotCodec.read(in, pool)) {
            buffer.add(snapshot, in.readLong(), snapshot.window() - in.readLong());
        }
        return buffer;
    }
}
