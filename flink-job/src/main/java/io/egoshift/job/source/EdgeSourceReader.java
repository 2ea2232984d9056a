package io.egoshift.job.source;

import io.egoshift.avro.RejectRecord;
import io.egoshift.core.InvalidInputException;
import io.egoshift.core.graph.Edge;
import io.egoshift.core.window.Pane;
import io.egoshift.formats.wire.RecordCodec;
import io.egoshift.job.Block;
import io.egoshift.job.Message;
import io.egoshift.settings.EventTimeSettings;
import io.egoshift.settings.KafkaSettings;
import io.egoshift.settings.Settings;
import io.egoshift.topics.EdgeReader;
import io.egoshift.topics.Partition;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceEvent;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.types.Either;
import org.jspecify.annotations.Nullable;

/** Emits each batch from Kafka as whole blocks, so that no edge is ever held back at a checkpoint. */
final class EdgeSourceReader implements SourceReader<Either<Block, Message>, PartitionSplit>, EdgeReader.Listener {
    private static final Duration REPORT_PERIOD = Duration.ofMillis(200);
    private static final Duration COUNTS_PERIOD = Duration.ofSeconds(1);
    private static final Duration BACKLOG_PERIOD = Duration.ofSeconds(2);
    private static final long BACKLOG_RECORDS = 500_000;
    private static final long NAP_MILLIS = 5;

    /** What the partitions and the topic's clock stood at when a wait for idleness began. */
    private record IdleWatch(long sinceNanos, List<Partition> progress, long topicWatermark) {}

    private final SourceReaderContext context;
    private final @Nullable Bounds bounds;
    private final EdgeReader reader;
    private final BlockRouter router;
    private final SourceMetrics metrics;
    private final RecordCodec codec;
    private final String rejectsTopic;
    private final Duration idleTimeout;
    private final List<Message> messages = new ArrayList<>();
    private final NavigableMap<Long, List<Partition>> checkpointed = new TreeMap<>();
    private @Nullable Clock topicClock;
    private @Nullable IdleWatch idleWatch;
    private long emitted = Long.MIN_VALUE;
    private long emittedNanos = System.nanoTime();
    private long latestUsed = Long.MIN_VALUE + 1;
    private long reportedNanos;

    EdgeSourceReader(SourceReaderContext context, Settings settings, @Nullable Bounds bounds) {
        this.context = context;
        this.bounds = bounds;
        codec = new RecordCodec(settings);
        reader = bounds == null ? EdgeReader.live(settings) : EdgeReader.replay(settings, bounds.until());
        router = new BlockRouter(settings);
        metrics = new SourceMetrics(context.metricGroup());
        rejectsTopic = settings.get(KafkaSettings.REJECTS_TOPIC);
        idleTimeout = settings.get(EventTimeSettings.IDLE_TIMEOUT);
    }

    @Override
    public void start() {
        report();
    }

    @Override
    public InputStatus pollNext(ReaderOutput<Either<Block, Message>> output) {
        Clock clock = topicClock;
        if (clock == null) {
            return InputStatus.NOTHING_AVAILABLE;
        }
        boolean busy = poll();
        boolean finished = bounds != null && reader.isFinished();
        if (bounds == null) {
            keepTime(clock);
        } else if (finished || System.nanoTime() - reportedNanos > COUNTS_PERIOD.toNanos()) {
            reportedNanos = System.nanoTime();
            for (Partition partition : reader.progress()) {
                messages.add(new Message(
                        bounds.countsTopic(),
                        Integer.toString(partition.number()),
                        codec.encode(bounds.countsTopic(), partition.counts())));
            }
        }
        router.flush(block -> output.collect(Either.Left(block)));
        messages.forEach(message -> output.collect(Either.Right(message)));
        messages.clear();
        if (finished) {
            return InputStatus.END_OF_INPUT;
        }
        // A live reader with no partitions follows the slowest partition.
        long watermark = reader.isFinished() ? clock.floor() : reader.watermark();
        if (bounds != null) {
            // Edges past the end of a replay make others late, but must not make egos expire.
            watermark = Math.min(watermark, latestUsed - 1);
        }
        metrics.update(reader.tally(), watermark);
        // The trackers take a backlog faster when its windows close several at a time.
        if (watermark > emitted
                && (reader.backlog() < BACKLOG_RECORDS
                        || System.nanoTime() - emittedNanos > BACKLOG_PERIOD.toNanos())) {
            emitted = watermark;
            emittedNanos = System.nanoTime();
            output.emitWatermark(new Watermark(watermark));
        }
        return busy ? InputStatus.MORE_AVAILABLE : InputStatus.NOTHING_AVAILABLE;
    }

    @Override
    public void edge(Edge edge, Pane pane) {
        router.add(edge, pane);
        latestUsed = Math.max(latestUsed, edge.time());
    }

    @Override
    public void reject(RejectRecord reject) {
        messages.add(
                new Message(rejectsTopic, String.valueOf(reject.getPartition()), codec.encode(rejectsTopic, reject)));
    }

    @Override
    public CompletableFuture<Void> isAvailable() {
        return CompletableFuture.runAsync(
                () -> {}, CompletableFuture.delayedExecutor(NAP_MILLIS, TimeUnit.MILLISECONDS, Runnable::run));
    }

    @Override
    public void addSplits(List<PartitionSplit> splits) {
        splits.forEach(split -> reader.add(split.partition().notBefore(emitted)));
    }

    @Override
    public void handleSourceEvents(SourceEvent event) {
        topicClock = (Clock) event;
    }

    @Override
    public void notifyNoMoreSplits() {}

    @Override
    public List<PartitionSplit> snapshotState(long checkpoint) {
        List<Partition> progress = reader.progress();
        checkpointed.put(checkpoint, progress);
        return progress.stream().map(PartitionSplit::new).toList();
    }

    @Override
    public void notifyCheckpointComplete(long checkpoint) {
        List<Partition> progress = checkpointed.get(checkpoint);
        if (progress != null && bounds == null) {
            reader.commit(progress);
        }
        checkpointed.headMap(checkpoint, true).clear();
    }

    @Override
    public void close() {
        reader.close();
    }

    private boolean poll() {
        try {
            return reader.poll(Duration.ZERO, this);
        } catch (InvalidInputException permanent) {
            throw new SuppressRestartsException(permanent);
        }
    }

    /**
     * An idle partition takes the watermark that the topic had a whole timeout ago, not the one it has now. A burst
     * that wakes all partitions at once then makes no edge late, whichever is read first.
     */
    private void keepTime(Clock clock) {
        long now = System.nanoTime();
        if (now - reportedNanos > REPORT_PERIOD.toNanos()) {
            report();
        }
        if (idleWatch != null && now - idleWatch.sinceNanos() > idleTimeout.toNanos()) {
            reader.excuseIdle(idleWatch.progress(), idleWatch.topicWatermark());
            idleWatch = null;
        }
        if (idleWatch == null) {
            idleWatch = new IdleWatch(System.nanoTime(), reader.progress(), clock.high());
        }
    }

    private void report() {
        reportedNanos = System.nanoTime();
        context.sendSourceEventToCoordinator(Clock.of(reader.progress()));
    }
}
