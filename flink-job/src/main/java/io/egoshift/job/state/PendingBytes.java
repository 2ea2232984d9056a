package io.egoshift.job.state;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;

/**
 * Bytes that wait for their window to close, by key and window. They gather on the heap, and move to RocksDB in one
 * write per key and window at a checkpoint or when the heap's share is full. Every call may change the current key.
 */
public final class PendingBytes {
    private static final int ARRAY_BYTES = 24;

    private record Slot(String key, long window) {}

    private final AbstractStreamOperator<?> operator;
    private final ListStateDescriptor<byte[]> descriptor;
    private final long budget;
    private final Map<Slot, List<byte[]>> onHeap = new HashMap<>();
    private long heapBytes;

    public PendingBytes(AbstractStreamOperator<?> operator, String name) {
        this.operator = operator;
        descriptor = new ListStateDescriptor<>(name, BytePrimitiveArraySerializer.INSTANCE);
        budget = HeapShare.of(operator, 32);
    }

    /** Appends bytes, and says whether they are the first for this key and window since the last save. */
    public boolean add(String key, long window, byte[] bytes) throws Exception {
        List<byte[]> gathered = onHeap.computeIfAbsent(new Slot(key, window), slot -> new ArrayList<>());
        gathered.add(bytes);
        heapBytes += ARRAY_BYTES + bytes.length;
        if (heapBytes > budget) {
            save();
        }
        return gathered.size() == 1;
    }

    /** All that was added, in order. */
    public List<byte[]> read(String key, long window) throws Exception {
        List<byte[]> blocks = new ArrayList<>();
        Optional.ofNullable(stored(key, window).get()).ifPresent(saved -> saved.forEach(blocks::add));
        blocks.addAll(onHeap.getOrDefault(new Slot(key, window), List.of()));
        return blocks;
    }

    public void remove(String key, long window) throws Exception {
        stored(key, window).clear();
        for (byte[] bytes : Objects.requireNonNullElse(onHeap.remove(new Slot(key, window)), List.<byte[]>of())) {
            heapBytes -= ARRAY_BYTES + bytes.length;
        }
    }

    /** Moves everything to RocksDB, as each checkpoint must. */
    public void save() throws Exception {
        for (Map.Entry<Slot, List<byte[]>> entry : onHeap.entrySet()) {
            stored(entry.getKey().key(), entry.getKey().window()).addAll(entry.getValue());
        }
        onHeap.clear();
        heapBytes = 0;
    }

    private ListState<byte[]> stored(String key, long window) throws Exception {
        operator.setCurrentKey(key);
        return operator.getKeyedStateBackend().getPartitionedState(window, LongSerializer.INSTANCE, descriptor);
    }
}
