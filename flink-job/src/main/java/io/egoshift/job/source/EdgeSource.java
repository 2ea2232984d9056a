package io.egoshift.job.source;

import io.egoshift.job.Block;
import io.egoshift.job.Message;
import io.egoshift.settings.Settings;
import java.util.Set;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.types.Either;
import org.jspecify.annotations.Nullable;

/**
 * The edges topic as blocks of edges, and messages for the rejects topic.
 *
 * <p>Flink's own Kafka source checkpoints only offsets, takes an outage for idleness, and skips deleted offsets. Here
 * lateness must be decided by the log alone, so each partition carries its own watermark.
 */
public final class EdgeSource implements Source<Either<Block, Message>, PartitionSplit, Assignment> {
    private static final long serialVersionUID = 1L;

    private final Settings settings;
    private final @Nullable Bounds bounds;

    /** Reads for ever, unless given bounds. */
    public EdgeSource(Settings settings, @Nullable Bounds bounds) {
        this.settings = settings;
        this.bounds = bounds;
    }

    @Override
    public Boundedness getBoundedness() {
        return bounds == null ? Boundedness.CONTINUOUS_UNBOUNDED : Boundedness.BOUNDED;
    }

    @Override
    public SourceReader<Either<Block, Message>, PartitionSplit> createReader(SourceReaderContext context) {
        return new EdgeSourceReader(context, settings, bounds);
    }

    @Override
    public SplitEnumerator<PartitionSplit, Assignment> createEnumerator(
            SplitEnumeratorContext<PartitionSplit> context) {
        return new EdgeEnumerator(context, settings, bounds, Assignment.of(Set.of(), "", settings));
    }

    @Override
    public SplitEnumerator<PartitionSplit, Assignment> restoreEnumerator(
            SplitEnumeratorContext<PartitionSplit> context, Assignment restored) {
        return new EdgeEnumerator(context, settings, bounds, restored);
    }

    @Override
    public SimpleVersionedSerializer<PartitionSplit> getSplitSerializer() {
        return new PartitionSplit.Serializer();
    }

    @Override
    public SimpleVersionedSerializer<Assignment> getEnumeratorCheckpointSerializer() {
        return new Assignment.Serializer();
    }
}
