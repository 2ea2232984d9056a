package io.egoshift.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egoshift.formats.file.Watchlist;
import io.egoshift.job.operator.AssembleOperator;
import io.egoshift.job.operator.TrackOperator;
import io.egoshift.job.source.Bounds;
import io.egoshift.job.source.EdgeSource;
import io.egoshift.settings.JobSettings;
import io.egoshift.settings.Settings;
import io.egoshift.topics.Clients;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ExternalizedCheckpointRetention;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.configuration.StateBackendOptions;
import org.apache.flink.connector.base.DeliveryGuarantee;
import org.apache.flink.connector.kafka.sink.KafkaSink;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.types.Either;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** The job's graph: edges, then ego-networks, then segments and alerts. Its uids name stored state and never change. */
public final class EgoshiftJob {
    private static final TypeInformation<Block> BLOCK = Types.POJO(Block.class);
    private static final TypeInformation<Message> MESSAGE = Types.POJO(Message.class);
    private static final int RESTARTS_IN_A_ROW = 100;

    private EgoshiftJob() {}

    /** What the job needs of Flink, wherever it runs. */
    public static Configuration configuration(Settings settings) {
        return new Configuration()
                .set(PipelineOptions.NAME, "egoshift")
                .set(PipelineOptions.MAX_PARALLELISM, JobSettings.MAX_PARALLELISM)
                .set(PipelineOptions.GENERIC_TYPES, false)
                .set(PipelineOptions.AUTO_GENERATE_UIDS, false)
                .set(PipelineOptions.OBJECT_REUSE, true)
                .set(StateBackendOptions.STATE_BACKEND, "rocksdb")
                .set(CheckpointingOptions.INCREMENTAL_CHECKPOINTS, true)
                .set(CheckpointingOptions.CHECKPOINTING_INTERVAL, settings.get(JobSettings.CHECKPOINT_INTERVAL))
                .set(
                        CheckpointingOptions.EXTERNALIZED_CHECKPOINT_RETENTION,
                        ExternalizedCheckpointRetention.RETAIN_ON_CANCELLATION)
                .set(RestartStrategyOptions.RESTART_STRATEGY, "exponential-delay")
                .set(RestartStrategyOptions.RESTART_STRATEGY_EXPONENTIAL_DELAY_ATTEMPTS, RESTARTS_IN_A_ROW);
    }

    /** Adds the job to an environment. It runs for ever, unless given bounds. */
    public static void define(
            StreamExecutionEnvironment flink, Settings settings, Watchlist watchlist, @Nullable Bounds bounds) {
        DataStream<Either<Block, Message>> input = flink.fromSource(
                        new EdgeSource(settings, bounds),
                        WatermarkStrategy.noWatermarks(),
                        "edges",
                        Types.EITHER(BLOCK, MESSAGE))
                .uid("edges");
        FlatMapFunction<Either<Block, Message>, Block> blocks = (item, out) -> {
            if (item.isLeft()) {
                out.collect(item.left());
            }
        };
        DataStream<Message> rejects = input.filter(Either::isRight)
                .name("is reject")
                .uid("is-reject")
                .map(Either::right, MESSAGE)
                .name("reject")
                .uid("reject");
        DataStream<Message> results = input.flatMap(blocks, BLOCK)
                .name("blocks")
                .uid("blocks")
                .keyBy(Block::key, Types.STRING)
                .transform("assemble", BLOCK, new AssembleOperator(settings, watchlist))
                .uid("assemble")
                .keyBy(Block::key, Types.STRING)
                .transform("track", MESSAGE, new TrackOperator(settings))
                .uid("track");
        publish(rejects, "rejects", settings);
        publish(results, "results", settings);
    }

    private static void publish(DataStream<Message> messages, String name, Settings settings) {
        KafkaSink<Message> sink = KafkaSink.<Message>builder()
                .setKafkaProducerConfig(Clients.producerProperties(settings))
                .setDeliveryGuarantee(DeliveryGuarantee.AT_LEAST_ONCE)
                // The stamp stays unset: with event time as the stamp, retention would delete a replay's results.
                .setRecordSerializer((message, context, time) ->
                        new ProducerRecord<>(message.topic(), message.key().getBytes(UTF_8), message.value()))
                .build();
        messages.sinkTo(sink).name(name).uid(name);
    }
}
