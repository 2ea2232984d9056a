package io.egoshift.job.operator;

import io.egoshift.core.graph.Node;
import io.egoshift.core.graph.Snapshot;
import io.egoshift.formats.NodePool;
import io.egoshift.job.state.IdCodec;
import io.egoshift.job.state.Packer;
import io.egoshift.job.state.SnapshotCodec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.avro.io.BinaryDecoder;

/** Fragments of one window that travel together, since their egos are in one key group. */
final class Fragments {
    /** With the longest ids, so many edges make a block of 2 MB. */
    private static final int FULL = 2000;

    private final List<Node> egos = new ArrayList<>();
    private final List<Snapshot> fragments = new ArrayList<>();
    private int edges;

    /** Reads what {@link #drain} packed. */
    static void read(byte[] block, NodePool pool, BiConsumer<Node, Snapshot> out) throws IOException {
        BinaryDecoder in = Packer.unpack(block);
        Node[] egos = IdCodec.read(in, pool);
        List<Snapshot> fragments = SnapshotCodec.read(in, pool);
        for (int i = 0; i < egos.length; i++) {
            out.accept(egos[i], fragments.get(i));
        }
    }

    void add(Node ego, Snapshot fragment) {
        egos.add(ego);
        fragments.add(fragment);
        edges += 1 + fragment.alterCount() + fragment.tieCount();
    }

    boolean isEmpty() {
        return egos.isEmpty();
    }

    boolean isFull() {
        return edges >= FULL;
    }

    byte[] drain(Packer packer) {
        byte[] bytes = packer.pack(out -> {
            IdCodec.write(egos.size(), i -> egos.get(i).id(), out);
            SnapshotCodec.write(fragments, out);
        });
        egos.clear();
        fragments.clear();
        edges = 0;
        return bytes;
    }
}
