package io.egoshift.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egoshift.settings.JobSettings;
import io.egoshift.settings.KafkaSettings;
import io.egoshift.settings.Settings;
import io.egoshift.topics.Clients;
import java.util.List;
import java.util.Optional;
import org.apache.flink.connector.base.DeliveryGuarantee;
import org.apache.flink.connector.kafka.lineage.DefaultKafkaDatasetFacet;
import org.apache.flink.connector.kafka.lineage.DefaultKafkaDatasetIdentifier;
import org.apache.flink.connector.kafka.lineage.KafkaDatasetFacet;
import org.apache.flink.connector.kafka.lineage.KafkaDatasetFacetProvider;
import org.apache.flink.connector.kafka.sink.KafkaRecordSerializationSchema;
import org.apache.flink.connector.kafka.sink.KafkaSink;
import org.apache.flink.connector.kafka.sink.KafkaSinkBuilder;
import org.apache.flink.connector.kafka.sink.TransactionNamingStrategy;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Writes messages to their topics. */
final class Output {
    private Output() {}

    /** The name is the sink's uid and part of its transactions' ids, so it never changes. */
    static void publish(DataStream<Message> messages, String name, Settings settings) {
        KafkaSinkBuilder<Message> sink = KafkaSink.<Message>builder()
                .setKafkaProducerConfig(Clients.producerProperties(settings))
                .setDeliveryGuarantee(DeliveryGuarantee.AT_LEAST_ONCE)
                // The stamp stays unset: with event time as the stamp, retention would delete a replay's results.
                .setRecordSerializer(new Serializer(
                        KafkaSettings.OUTPUT_TOPICS.stream().map(settings::get).toList()));
        if (settings.get(JobSettings.DELIVERY) == JobSettings.Delivery.EXACTLY_ONCE) {
            sink.setDeliveryGuarantee(DeliveryGuarantee.EXACTLY_ONCE)
                    .setTransactionalIdPrefix(settings.get(KafkaSettings.GROUP) + "." + name)
                    .setTransactionNamingStrategy(TransactionNamingStrategy.POOLING)
                    .setProperty(
                            "transaction.timeout.ms",
                            Long.toString(
                                    JobSettings.transactionTimeout(settings).toMillis()));
        }
        messages.sinkTo(sink.build()).name(name).uid(name);
    }

    /** It names its topics because pooled transactions are found again, after a crash, through them. */
    private record Serializer(List<String> topics)
            implements KafkaRecordSerializationSchema<Message>, KafkaDatasetFacetProvider {
        @Override
        public ProducerRecord<byte[], byte[]> serialize(Message message, KafkaSinkContext context, Long time) {
            return new ProducerRecord<>(message.topic(), message.key().getBytes(UTF_8), message.value());
        }

        @Override
        public Optional<KafkaDatasetFacet> getKafkaDatasetFacet() {
            return Optional.of(new DefaultKafkaDatasetFacet(DefaultKafkaDatasetIdentifier.ofTopics(topics)));
        }
    }
}
