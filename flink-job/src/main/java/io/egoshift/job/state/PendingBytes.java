package io.egoshift.job.state;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;

/**
 * Bytes that wait for their window to close, by key and window. They gather on the heap, and move to RocksDB as one
 * block per key and window at a checkpoint or when the heap's share is full. Every call may change the current key.
 */
public final class PendingBytes {
    private record Slot(String key, long window) {}

    private final AbstractStreamOperator<?> operator;
    private final ListStateDescriptor<byte[]> descriptor;
    private final long budget;
    private final Map<Slot, ByteArrayOutputStream> onHeap = new HashMap<>();
    private long heapBytes;

    public PendingBytes(AbstractStreamOperator<?> operator, String name) {
        this.operator = operator;
        descriptor = new ListStateDescriptor<>(name, BytePrimitiveArraySerializer.INSTANCE);
        budget = HeapShare.of(operator, 32);
    }

    /** Appends bytes, and says whether they are the first for this key and window since the last save. */
    public boolean add(String key, long window, byte[] bytes) throws Exception {
        ByteArrayOutputStream gathered =
                onHeap.computeIfAbsent(new Slot(key, window), slot -> new ByteArrayOutputStream());
        gathered.writeBytes(bytes);
        heapBytes += bytes.length;
        if (heapBytes > budget) {
            save();
        }
        return gathered.size() == bytes.length;
    }

    /** All that was added, in blocks that never split one addition. */
    public List<byte[]> read(String key, long window) throws Exception {
        List<byte[]> blocks = new ArrayList<>();
        Optional.ofNullable(stored(key, window).get()).ifPresent(saved -> saved.forEach(blocks::add));
        ByteArrayOutputStream gathered = onHeap.get(new Slot(key, window));
        if (gathered != null) {
            blocks.add(gathered.toByteArray());
        }
        return blocks;
    }

    public void remove(String key, long window) throws Exception {
        stored(key, window).clear();
        ByteArrayOutputStream gathered = onHeap.remove(new Slot(key, window));
        heapBytes -= gathered == null ? 0 : gathered.size();
    }

    /** Moves everything to RocksDB, as each checkpoint must. */
    public void save() throws Exception {
        for (Map.Entry<Slot, ByteArrayOutputStream> entry : onHeap.entrySet()) {
            stored(entry.getKey().key(), entry.getKey().window())
                    .add(entry.getValue().toByteArray());
        }
        onHeap.clear();
        heapBytes = 0;
    }

    private ListState<byte[]> stored(String key, long window) throws Exception {
        operator.setCurrentKey(key);
        return operator.getKeyedStateBackend().getPartitionedState(window, LongSerializer.INSTANCE, descriptor);
    }
}
