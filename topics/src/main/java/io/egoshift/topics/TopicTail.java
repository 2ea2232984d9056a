package io.egoshift.topics;

import io.egoshift.avro.RejectRecord;
import io.egoshift.formats.Rejection;
import io.egoshift.formats.wire.RecordCodec;
import io.egoshift.settings.Settings;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.avro.specific.SpecificRecordBase;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/** Reads egoshift's own records from a topic, from its earliest retained offset. Not thread-safe. */
public final class TopicTail implements Closeable {
    private static final Duration WAIT = Duration.ofMillis(100);

    private final String topic;
    private final Topics topics;
    private final KafkaConsumer<byte[], byte[]> consumer;
    private final RecordCodec codec;
    private final Consumer<RejectRecord> unreadable;

    public TopicTail(Settings settings, String topic, Consumer<RejectRecord> unreadable) {
        this.topic = topic;
        codec = new RecordCodec(settings);
        this.unreadable = unreadable;
        topics = new Topics(settings);
        consumer = Clients.consumer(settings, null);
    }

    /** Passes on every record that the topic holds now and that has not been passed on yet. */
    public void catchUp(Consumer<SpecificRecordBase> out) throws IOException, InterruptedException {
        List<Partition> partitions = topics.partitions(topic);
        Set<TopicPartition> known = new HashSet<>(consumer.assignment());
        consumer.assign(partitions.stream().map(this::named).toList());
        partitions.stream()
                .filter(each -> !known.contains(named(each)))
                .forEach(each -> consumer.seek(named(each), each.offset()));
        do {
            for (ConsumerRecord<byte[], byte[]> record : consumer.poll(WAIT)) {
                try {
                    out.accept(codec.decode(topic, record.value()));
                } catch (Rejection rejection) {
                    unreadable.accept(rejection.atOffset(record.partition(), record.offset(), record.value()));
                }
            }
        } while (partitions.stream().anyMatch(each -> consumer.position(named(each)) < each.end()));
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(Duration.ZERO));
        topics.close();
    }

    private TopicPartition named(Partition partition) {
        return new TopicPartition(topic, partition.number());
    }
}
