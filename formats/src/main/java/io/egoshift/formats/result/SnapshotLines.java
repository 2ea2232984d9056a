package io.egoshift.formats.result;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egoshift.core.graph.Node;
import io.egoshift.core.graph.Snapshot;
import io.egoshift.core.window.Windows;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * Writes snapshots as JSON Lines. A dense stream's snapshots hold the same few ids many millions of times, so each id is
 * turned into JSON once and copied from then on.
 */
public final class SnapshotLines implements Closeable {
    private static final int MOST_CACHED_IDS = 1 << 18;

    private final OutputStream out;
    private final Windows windows;
    private final Map<Node, byte[]> ids = new HashMap<>();
    /** Many times the size of the longest edge. */
    private final ByteBuffer buffer = ByteBuffer.allocate(1 << 18);

    private long window = Long.MIN_VALUE;
    private byte[] bounds = {};

    public SnapshotLines(OutputStream out, Windows windows) {
        this.out = out;
        this.windows = windows;
    }

    public void write(Node ego, Snapshot snapshot) {
        if (snapshot.window() != window) {
            window = snapshot.window();
            bounds = (",\"start\":\"" + Instant.ofEpochMilli(windows.start(window)) + "\",\"end\":\""
                            + Instant.ofEpochMilli(windows.end(window)) + "\",\"alters\":")
                    .getBytes(UTF_8);
        }
        byte[] own = json(ego);
        byte[][] alters = new byte[snapshot.alterCount()][];
        Arrays.setAll(alters, position -> json(snapshot.alter(position)));
        makeRoom();
        buffer.put("{\"ego\":".getBytes(UTF_8))
                .put(own)
                .put(bounds)
                .put((snapshot.degree() + ",\"capped\":" + snapshot.isCapped() + ",\"edges\":[").getBytes(UTF_8));
        for (int position = 0; position < alters.length; position++) {
            edge(position == 0, ego, own, snapshot.alter(position), alters[position]);
        }
        for (int tie = 0; tie < snapshot.tieCount(); tie++) {
            int from = snapshot.tieFrom(tie);
            int to = snapshot.tieTo(tie);
            edge(false, snapshot.alter(from), alters[from], snapshot.alter(to), alters[to]);
        }
        buffer.put((byte) ']').put((byte) '}').put((byte) '\n');
    }

    @Override
    public void close() throws IOException {
        try (out) {
            flush();
        }
    }

    /** Its ids go in text order. */
    private void edge(boolean first, Node a, byte[] jsonOfA, Node b, byte[] jsonOfB) {
        makeRoom();
        boolean inOrder = a.id().compareTo(b.id()) < 0;
        if (!first) {
            buffer.put((byte) ',');
        }
        buffer.put((byte) '[')
                .put(inOrder ? jsonOfA : jsonOfB)
                .put((byte) ',')
                .put(inOrder ? jsonOfB : jsonOfA)
                .put((byte) ']');
    }

    private byte[] json(Node node) {
        if (ids.size() == MOST_CACHED_IDS) {
            ids.clear();
        }
        return ids.computeIfAbsent(node, each -> JsonLines.bytesOf(each.id()));
    }

    private void makeRoom() {
        if (buffer.position() > buffer.capacity() / 2) {
            try {
                flush();
            } catch (IOException fault) {
                throw new UncheckedIOException(fault);
            }
        }
    }

    private void flush() throws IOException {
        int length = buffer.position();
        buffer.clear();
        out.write(buffer.array(), 0, length);
    }
}
