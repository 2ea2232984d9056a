package io.egoshift.topics;

import io.egoshift.core.InvalidInputException;
import io.egoshift.settings.KafkaSettings;
import io.egoshift.settings.Settings;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** Makes Kafka clients. The user's properties override the tuning, but not what results depend on. */
public final class Clients {
    private static final Map<String, String> CONSUMER_TUNING =
            Map.of("max.poll.records", "20000", "receive.buffer.bytes", "-1");
    private static final Map<String, String> PRODUCER_TUNING =
            Map.of("batch.size", "262144", "linger.ms", "20", "compression.type", "lz4");
    private static final Map<String, String> ADMIN_TUNING =
            Map.of("request.timeout.ms", "5000", "default.api.timeout.ms", "8000");
    /** Offsets that retention has deleted must fail loudly, and not be skipped. */
    private static final Map<String, String> CONSUMER_RULES = Map.of(
            "isolation.level",
            "read_committed",
            "enable.auto.commit",
            "false",
            "auto.offset.reset",
            "none",
            "allow.auto.create.topics",
            "false");

    private Clients() {}

    /** A consumer that commits under the group, if it is given one. */
    static KafkaConsumer<byte[], byte[]> consumer(Settings settings, @Nullable String group) {
        Properties properties = properties(settings, CONSUMER_TUNING);
        CONSUMER_RULES.forEach((name, value) -> {
            if (!value.equals(properties.getProperty(name, value))) {
                throw new InvalidInputException(
                        "kafka.%s must stay %s, or edges could be lost or repeated: remove it".formatted(name, value));
            }
        });
        properties.putAll(CONSUMER_RULES);
        if (group != null) {
            properties.setProperty("group.id", group);
        }
        return new KafkaConsumer<>(properties, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    }

    public static Properties producerProperties(Settings settings) {
        return properties(settings, PRODUCER_TUNING);
    }

    static KafkaProducer<byte[], byte[]> producer(Settings settings) {
        return new KafkaProducer<>(producerProperties(settings), new ByteArraySerializer(), new ByteArraySerializer());
    }

    static Admin admin(Settings settings) {
        return Admin.create(properties(settings, ADMIN_TUNING));
    }

    private static Properties properties(Settings settings, Map<String, String> tuning) {
        Properties properties = new Properties();
        properties.putAll(tuning);
        properties.putAll(KafkaSettings.clientProperties(settings));
        return properties;
    }
}
