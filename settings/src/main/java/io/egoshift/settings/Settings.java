package io.egoshift.settings;

import io.egoshift.core.InvalidInputException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The values of the settings, kept as text so that they travel with a Flink job. Immutable and valid from birth. */
public final class Settings implements Serializable {
    private static final long serialVersionUID = 1L;

    private final TreeMap<String, String> values;

    /** Refuses unknown names and impossible values. */
    public Settings(Map<String, String> values) {
        this.values = new TreeMap<>(values);
        this.values.forEach((name, text) -> {
            if (!name.startsWith(KafkaSettings.CLIENT_PREFIX)) {
                Catalog.named(name).parse(text);
            }
        });
        KafkaSettings.checkBrokersAreNamedOnce(this);
        EgoSettings.windows(this);
        DetectionSettings.checkPeriodFitsBuffer(this);
        KafkaSettings.checkTopicsDiffer(this);
    }

    public <T> T get(Setting<T> setting) {
        return find(setting)
                .orElseThrow(() -> new InvalidInputException(
                        "%s is not set: give %s %s".formatted(setting.name(), setting.flag(), setting.label())));
    }

    public <T> Optional<T> find(Setting<T> setting) {
        return text(setting).map(setting::parse);
    }

    /** The text that was given, or else the default's. */
    public Optional<String> text(Setting<?> setting) {
        return Optional.ofNullable(values.getOrDefault(setting.name(), setting.fallback()));
    }

    public boolean isGiven(Setting<?> setting) {
        return values.containsKey(setting.name());
    }

    public Settings with(Setting<?> setting, String text) {
        Map<String, String> changed = new TreeMap<>(values);
        changed.put(setting.name(), text);
        return new Settings(changed);
    }

    public Settings withDefault(Setting<?> setting) {
        Map<String, String> changed = new TreeMap<>(values);
        changed.remove(setting.name());
        return new Settings(changed);
    }

    /** These settings for a throw-away broker, without any that would reach or describe the user's own systems. */
    public Settings isolated() {
        Map<String, String> kept = new TreeMap<>(values);
        kept.keySet().removeIf(name -> name.startsWith(KafkaSettings.CLIENT_PREFIX));
        Stream.of(KafkaSettings.ALL, FormatSettings.ALL, List.of(JobSettings.FLINK_CLUSTER))
                .flatMap(List::stream)
                .forEach(setting -> kept.remove(setting.name()));
        return new Settings(kept);
    }

    /** The values whose names begin with a prefix, by the rest of their names. */
    Map<String, String> under(String prefix) {
        Map<String, String> found = new TreeMap<>();
        values.forEach((name, text) -> {
            if (name.startsWith(prefix)) {
                found.put(name.substring(prefix.length()), text);
            }
        });
        return found;
    }
}
