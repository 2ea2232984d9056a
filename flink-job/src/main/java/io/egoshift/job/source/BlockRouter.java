package io.egoshift.job.source;

import io.egoshift.core.assembly.Colouring;
import io.egoshift.core.graph.Edge;
import io.egoshift.core.window.Pane;
import io.egoshift.job.Block;
import io.egoshift.job.Keys;
import io.egoshift.job.state.IdCodec;
import io.egoshift.job.state.Packer;
import io.egoshift.settings.EgoSettings;
import io.egoshift.settings.JobSettings;
import io.egoshift.settings.Settings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Packs a batch of edges into one block for each key that needs them. */
final class BlockRouter {
    private static final int REMEMBERED_KEYS = 1 << 16;

    /** The windows of one batch share a key, so an edge is sent at most twice however much windows overlap. */
    private record Cell(long batch, int number) {}

    private final Colouring colouring;
    private final int batchWindows;
    private final Map<Pane, Map<Integer, List<String>>> endpoints = new LinkedHashMap<>();
    private final Map<Cell, String> keys = new HashMap<>();
    private final Packer packer = new Packer();

    BlockRouter(Settings settings) {
        colouring = new Colouring(settings.get(JobSettings.COLOURS));
        batchWindows = EgoSettings.windows(settings).overlap();
    }

    void add(Edge edge, Pane pane) {
        Map<Integer, List<String>> cells = endpoints.computeIfAbsent(pane, unused -> new HashMap<>());
        for (int cell : colouring.cellsOf(edge.source(), edge.target())) {
            List<String> ids = cells.computeIfAbsent(cell, unused -> new ArrayList<>());
            ids.add(edge.source());
            ids.add(edge.target());
        }
    }

    void flush(Consumer<Block> out) {
        endpoints.forEach((pane, cells) -> cells.forEach((cell, ids) -> {
            byte[] bytes = packer.pack(block -> IdCodec.write(ids.size(), ids::get, block));
            for (long batch = Math.floorDiv(pane.first(), batchWindows); batch * batchWindows <= pane.last(); batch++) {
                long first = Math.max(pane.first(), batch * batchWindows);
                long last = Math.min(pane.last(), (batch + 1) * batchWindows - 1);
                out.accept(new Block(keyOf(new Cell(batch, cell)), first, last, bytes));
            }
        }));
        endpoints.clear();
    }

    private String keyOf(Cell cell) {
        if (keys.size() == REMEMBERED_KEYS) {
            keys.clear();
        }
        return keys.computeIfAbsent(cell, unused -> Keys.ofCell(cell.batch(), cell.number(), colouring.cells()));
    }
}
