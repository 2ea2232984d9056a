package io.egoshift.job.state;

import io.egoshift.core.graph.Cutoffs;
import io.egoshift.core.graph.Hashes;
import io.egoshift.core.graph.Node;
import io.egoshift.core.graph.NodeIndex;
import io.egoshift.core.graph.NodePool;
import io.egoshift.core.graph.Snapshot;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.Encoder;
import org.jspecify.annotations.Nullable;

/** Packs a run of snapshots. An id is spelled out once, and named by its number from then on. */
public final class SnapshotCodec {
    private final List<Node> spelled = new ArrayList<>();
    /** Made for the second snapshot, since a first has no repeats and most runs are one fragment. */
    private @Nullable NodeIndex numbers;

    public void write(Snapshot snapshot, Encoder out) throws IOException {
        if (numbers == null && !spelled.isEmpty()) {
            numbers = new NodeIndex();
            spelled.forEach(numbers::add);
        }
        out.writeLong(snapshot.window());
        out.writeInt(snapshot.degree());
        out.writeLong(Hashes.NO_CUTOFF - snapshot.cutoffs().alter());
        out.writeLong(Hashes.NO_CUTOFF - snapshot.cutoffs().tie());
        out.writeInt(snapshot.alterCount());
        for (int position = 0; position < snapshot.alterCount(); position++) {
            int number = numbers == null ? position : numbers.add(snapshot.alter(position));
            out.writeInt(number);
            if (number == spelled.size()) {
                spelled.add(snapshot.alter(position));
                out.writeString(snapshot.alter(position).id());
            }
        }
        out.writeInt(snapshot.tieCount());
        int previous = 0;
        for (int tie = 0; tie < snapshot.tieCount(); tie++) {
            int cell = snapshot.tieFrom(tie) * snapshot.alterCount() + snapshot.tieTo(tie);
            out.writeInt(cell - previous);
            previous = cell;
        }
    }

    public Snapshot read(Decoder in, NodePool pool) throws IOException {
        long window = in.readLong();
        int degree = in.readInt();
        Cutoffs cutoffs = new Cutoffs(Hashes.NO_CUTOFF - in.readLong(), Hashes.NO_CUTOFF - in.readLong());
        Node[] alters = new Node[in.readInt()];
        for (int position = 0; position < alters.length; position++) {
            int number = in.readInt();
            if (number == spelled.size()) {
                spelled.add(pool.of(in.readString()));
            }
            alters[position] = spelled.get(number);
        }
        int[] ties = new int[in.readInt()];
        int cell = 0;
        for (int tie = 0; tie < ties.length; tie++) {
            cell += in.readInt();
            ties[tie] = Snapshot.tie(cell / alters.length, cell % alters.length);
        }
        return new Snapshot(window, alters, ties, degree, Cutoffs.NONE.lowest(cutoffs));
    }
}
