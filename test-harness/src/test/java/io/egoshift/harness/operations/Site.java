package io.egoshift.harness.operations;

import static org.assertj.core.api.Assertions.assertThat;

import io.egoshift.avro.AlertRecord;
import io.egoshift.avro.EdgeRecord;
import io.egoshift.avro.SegmentRecord;
import io.egoshift.backtest.Replay;
import io.egoshift.backtest.Results;
import io.egoshift.cli.Logs;
import io.egoshift.cli.local.LocalBroker;
import io.egoshift.cli.local.LocalJob;
import io.egoshift.core.graph.Edge;
import io.egoshift.core.graph.EdgeList;
import io.egoshift.formats.Tally;
import io.egoshift.formats.file.EdgeFile;
import io.egoshift.formats.file.Watchlist;
import io.egoshift.formats.wire.RecordCodec;
import io.egoshift.harness.Egoshift;
import io.egoshift.job.Checkpoints;
import io.egoshift.settings.KafkaSettings;
import io.egoshift.settings.Setting;
import io.egoshift.settings.Settings;
import io.egoshift.topics.Clients;
import io.egoshift.topics.Partition;
import io.egoshift.topics.TopicTail;
import io.egoshift.topics.Topics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.avro.specific.SpecificRecordBase;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.assertj.core.api.Assertions;

/** A real broker with an edges topic, the settings of a job that reads it, and what the job has published. */
final class Site implements AutoCloseable {
    static final String EDGES = "egoshift.edges";
    /** Short, so that one edge long after the rest closes every segment. */
    private static final String EXPIRY = "30";

    private static final Edge CLOSER = new Edge(
            "closer", "closer's friend", Instant.parse("2025-01-01T00:00:00Z").toEpochMilli());

    static {
        Logs.silence();
    }

    final Path folder;
    private final int port = LocalBroker.freePort();
    private final Map<String, String> values =
            new TreeMap<>(Map.of("expiry", EXPIRY, "checkpoint-interval", "1s", "parallelism", "2"));
    private final Map<String, String> brokerProperties;
    private final List<Edge> usable = new ArrayList<>();
    private int partitions;
    private LocalBroker broker;

    Site(Path folder, int partitions) throws Exception {
        this(folder, partitions, Map.of());
    }

    Site(Path folder, int partitions, Map<String, String> brokerProperties) throws Exception {
        this.folder = folder;
        this.partitions = partitions;
        this.brokerProperties = brokerProperties;
        values.put("bootstrap-servers", "127.0.0.1:" + port);
        startBroker();
        try (Admin admin = admin();
                Topics topics = new Topics(settings())) {
            admin.createTopics(List.of(new NewTopic(EDGES, partitions, (short) 1)))
                    .all()
                    .get();
            topics.ensure(
                    KafkaSettings.OUTPUT_TOPICS.stream().map(settings()::get).toList());
        }
    }

    void startBroker() throws Exception {
        broker = new LocalBroker(folder.resolve("kafka"), port, brokerProperties);
    }

    void stopBroker() {
        broker.close();
    }

    Site set(String name, Object value) {
        values.put(name, value.toString());
        return this;
    }

    Settings settings() {
        return new Settings(values);
    }

    /** The settings, as flags for a command. */
    List<String> config() throws IOException {
        Path file = Files.createTempFile(folder, "settings", ".yaml");
        return List.of(
                "--config",
                Files.write(
                                file,
                                values.entrySet().stream()
                                        .map(each -> each.getKey() + ": " + each.getValue())
                                        .toList())
                        .toString());
    }

    /** Starts the job in this process, from its last checkpoint if it has one. */
    LocalJob startJob() throws Exception {
        Configuration flink = LocalJob.prepare(settings(), folder);
        Checkpoints.resume(flink);
        return running(flink, Watchlist.of(settings()));
    }

    LocalJob restoreJob(Path savepoint) throws Exception {
        Configuration flink = LocalJob.prepare(settings(), Files.createTempDirectory(folder, "restored"));
        return running(
                flink.set(StateRecoveryOptions.SAVEPOINT_PATH, savepoint.toUri().toString()), Watchlist.of(settings()));
    }

    private LocalJob running(Configuration flink, Watchlist watchlist) throws Exception {
        LocalJob job = new LocalJob(flink, settings(), watchlist, null);
        try {
            job.awaitRunning();
            return job;
        } catch (ExecutionException failed) {
            job.close();
            throw failed;
        }
    }

    /** Sends edges that the job must use, spread over all partitions. */
    void send(List<Edge> edges) {
        send(edges, edge -> Math.floorMod(edge.source().hashCode(), partitions));
    }

    void send(List<Edge> edges, Function<Edge, Integer> partitionOf) {
        usable.addAll(edges);
        sendUnusable(edges, partitionOf);
    }

    /** Sends edges that must leave no trace in the results. */
    void sendUnusable(List<Edge> edges, Function<Edge, Integer> partitionOf) {
        RecordCodec codec = new RecordCodec(settings());
        sendRaw(edges.stream()
                .map(edge -> new ProducerRecord<>(
                        EDGES,
                        partitionOf.apply(edge),
                        new byte[0],
                        codec.encode(
                                EDGES,
                                new EdgeRecord(edge.source(), edge.target(), Instant.ofEpochMilli(edge.time())))))
                .toList());
    }

    /** Counts edges as used that a savepoint's state already holds. */
    void assume(List<Edge> edges) {
        usable.addAll(edges);
    }

    void sendRaw(List<ProducerRecord<byte[], byte[]>> records) {
        try (KafkaProducer<byte[], byte[]> producer = new KafkaProducer<>(
                Clients.producerProperties(settings()), new ByteArraySerializer(), new ByteArraySerializer())) {
            List<Future<?>> sent =
                    records.stream().<Future<?>>map(producer::send).toList();
            producer.flush();
            assertThat(sent).allSatisfy(Future::get);
        }
    }

    void addPartition() throws Exception {
        try (Admin admin = admin()) {
            admin.createPartitions(Map.of(EDGES, NewPartitions.increaseTo(++partitions)))
                    .all()
                    .get();
        }
    }

    /** Deletes a partition's records as retention would. */
    void deleteRecords(int partition) throws Exception {
        try (Admin admin = admin()) {
            admin.deleteRecords(Map.of(new TopicPartition(EDGES, partition), RecordsToDelete.beforeOffset(-1)))
                    .all()
                    .get();
        }
    }

    /** Waits until a checkpoint covers all that has been sent. */
    void awaitCheckpointed() throws Exception {
        try (Topics topics = new Topics(settings())) {
            awaitCommitted(
                    "egoshift",
                    topics.partitions(EDGES).stream().mapToLong(Partition::end).sum());
        }
    }

    void awaitCommitted(String group, long records) throws Exception {
        try (Admin admin = admin()) {
            Egoshift.await(
                    "a commit by " + group,
                    () -> admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata().get().values().stream()
                                    .mapToLong(OffsetAndMetadata::offset)
                                    .sum()
                            == records);
        }
    }

    /** A topic's records, without repeats. */
    <T> List<T> read(Setting<String> topic, Class<T> type) throws Exception {
        List<T> records = new ArrayList<>();
        try (TopicTail tail = new TopicTail(
                settings(), settings().get(topic), unreadable -> Assertions.fail(unreadable.getMessage()))) {
            tail.catchUp(record -> records.add(type.cast(record)));
        }
        return records;
    }

    /** A topic's committed records, repeats and all. */
    List<SpecificRecordBase> readRaw(Setting<String> setting) throws Exception {
        Properties properties = KafkaSettings.clientProperties(settings());
        properties.setProperty("isolation.level", "read_committed");
        TopicPartition partition = new TopicPartition(settings().get(setting), 0);
        RecordCodec codec = new RecordCodec(settings());
        List<SpecificRecordBase> records = new ArrayList<>();
        try (KafkaConsumer<byte[], byte[]> consumer =
                new KafkaConsumer<>(properties, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            consumer.assign(List.of(partition));
            consumer.seekToBeginning(List.of(partition));
            for (long end = consumer.endOffsets(List.of(partition)).get(partition);
                    consumer.position(partition) < end; ) {
                for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofMillis(100))) {
                    records.add(codec.decode(partition.topic(), record.value()));
                }
            }
        }
        return records;
    }

    /** Moves every partition's time far on, then holds the job to the in-process replay of the usable edges. */
    void assertResultsAreThoseOfTheReplay() throws Exception {
        IntStream.range(0, partitions).forEach(partition -> send(List.of(CLOSER), edge -> partition));
        Results expected = replay();
        List<SegmentRecord> closed =
                expected.segments().stream().filter(SegmentRecord::getClosed).toList();
        assertThat(expected.alerts()).isNotEmpty();
        Egoshift.await(
                "every segment to close and every alert",
                () -> read(KafkaSettings.SEGMENTS_TOPIC, SegmentRecord.class).stream()
                                        .filter(SegmentRecord::getClosed)
                                        .count()
                                >= closed.size()
                        && read(KafkaSettings.ALERTS_TOPIC, AlertRecord.class).size()
                                >= expected.alerts().size());

        Results actual = new Results(new Tally());
        for (Setting<String> topic : List.of(KafkaSettings.ALERTS_TOPIC, KafkaSettings.SEGMENTS_TOPIC)) {
            List<SpecificRecordBase> once = read(topic, SpecificRecordBase.class);
            assertThat(Set.copyOf(readRaw(topic))).as("repeats are identical").hasSameSizeAs(once);
            once.forEach(actual::add);
        }
        assertThat(actual.alerts()).isEqualTo(expected.alerts());
        assertThat(actual.segments()).isEqualTo(closed);
    }

    Results replay() throws IOException {
        EdgeList edges = new EdgeList();
        usable.forEach(edge -> edges.add(edge.source(), edge.target(), edge.time()));
        return Replay.of(new EdgeFile(edges, new Tally(), List.of()), settings(), Watchlist.of(settings()));
    }

    @Override
    public void close() {
        broker.close();
    }

    private Admin admin() {
        return Admin.create(KafkaSettings.clientProperties(settings()));
    }
}
