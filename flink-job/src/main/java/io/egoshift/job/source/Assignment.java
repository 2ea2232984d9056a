package io.egoshift.job.source;

import io.egoshift.core.InvalidInputException;
import io.egoshift.job.state.Packer;
import io.egoshift.job.state.StateFormat;
import io.egoshift.settings.EgoSettings;
import io.egoshift.settings.JobSettings;
import io.egoshift.settings.KafkaSettings;
import io.egoshift.settings.Setting;
import io.egoshift.settings.Settings;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.avro.io.Decoder;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.runtime.execution.SuppressRestartsException;

/**
 * What the enumerator checkpoints.
 *
 * @param partitions those that readers have been given
 * @param topicId Kafka's id of the topic that their offsets refer to, or empty if it is not known
 * @param shape the settings that the job's state was built under, and that cannot change while it lives
 */
public record Assignment(Set<Integer> partitions, String topicId, Map<String, String> shape) {
    static Assignment of(Set<Integer> partitions, String topicId, Settings settings) {
        Map<String, String> shape = new TreeMap<>();
        for (Setting<?> setting : List.of(
                EgoSettings.WINDOW,
                EgoSettings.ZONE,
                EgoSettings.MAX_ALTERS,
                JobSettings.COLOURS,
                KafkaSettings.EDGES_TOPIC)) {
            shape.put(setting.name(), String.valueOf(settings.get(setting)));
        }
        shape.put(EgoSettings.SLIDE.name(), EgoSettings.slide(settings).toString());
        return new Assignment(new TreeSet<>(partitions), topicId, shape);
    }

    /** Refuses, by name, the settings under which the restored state would be misread. */
    void checkFits(Settings settings) {
        Map<String, String> now = of(partitions, topicId, settings).shape();
        String changes = shape.entrySet().stream()
                .filter(stored -> !stored.getValue().equals(now.get(stored.getKey())))
                .map(stored -> "%s was %s and is now %s"
                        .formatted(stored.getKey(), stored.getValue(), now.get(stored.getKey())))
                .collect(Collectors.joining(", "));
        if (!changes.isEmpty()) {
            throw new SuppressRestartsException(new InvalidInputException(
                    "the saved state does not fit these settings: %s. Change them back, or start with empty state"
                            .formatted(changes)));
        }
    }

    static final class Serializer implements SimpleVersionedSerializer<Assignment> {
        @Override
        public int getVersion() {
            return StateFormat.VERSION;
        }

        @Override
        public byte[] serialize(Assignment assignment) {
            return new Packer().pack(out -> {
                out.writeInt(assignment.partitions().size());
                for (int partition : assignment.partitions()) {
                    out.writeInt(partition);
                }
                out.writeString(assignment.topicId());
                out.writeInt(assignment.shape().size());
                for (Map.Entry<String, String> setting : assignment.shape().entrySet()) {
                    out.writeString(setting.getKey());
                    out.writeString(setting.getValue());
                }
            });
        }

        @Override
        public Assignment deserialize(int version, byte[] bytes) throws IOException {
            StateFormat.check(version);
            Decoder in = Packer.unpack(bytes);
            Set<Integer> partitions = new TreeSet<>();
            for (int left = in.readInt(); left > 0; left--) {
                partitions.add(in.readInt());
            }
            String topicId = in.readString();
            Map<String, String> shape = new TreeMap<>();
            for (int left = in.readInt(); left > 0; left--) {
                shape.put(in.readString(), in.readString());
            }
            return new Assignment(partitions, topicId, shape);
        }
    }
}
