package io.egoshift.notify;

import io.egoshift.avro.AlertRecord;
import io.egoshift.core.InvalidInputException;
import io.egoshift.formats.result.JsonLines;
import io.egoshift.settings.NotifySettings;
import io.egoshift.settings.Setting;
import io.egoshift.settings.Settings;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Where pages go, and in which shape.
 *
 * @param name that of its setting. Messages use it, since the address may hold a token.
 */
record Receiver(String name, URI address, Function<Page, Object> body) {
    static Receiver of(Settings settings) {
        Optional<String> webhook = settings.find(NotifySettings.WEBHOOK);
        Optional<String> alertmanager = settings.find(NotifySettings.ALERTMANAGER);
        if (webhook.isPresent() == alertmanager.isPresent()) {
            throw new InvalidInputException("give either --webhook or --alertmanager; for both, run notify twice");
        }
        if (webhook.isPresent()) {
            return at(
                    NotifySettings.WEBHOOK,
                    webhook.get(),
                    page -> JsonLines.object(
                            "text",
                            page.text(),
                            "kind",
                            page.kind().label,
                            "id",
                            page.id(),
                            "count",
                            page.count(),
                            "alerts",
                            page.alerts()));
        }
        Duration hold = settings.get(NotifySettings.HOLD);
        String api = alertmanager.orElseThrow().replaceFirst("/*(api/v2/alerts/?)?$", "/api/v2/alerts");
        return at(NotifySettings.ALERTMANAGER, api, page -> List.of(forAlertmanager(page, Instant.now(), hold)));
    }

    /** The ego is an annotation, because Alertmanager's stock templates paste labels into chat markup as they are. */
    private static Map<String, Object> forAlertmanager(Page page, Instant now, Duration hold) {
        Map<String, Object> annotations =
                JsonLines.object("summary", page.text(), "count", Long.toString(page.count()));
        if (page.kind() == Page.Kind.ALERT) {
            AlertRecord alert = page.alerts().get(0);
            annotations.putAll(JsonLines.object(
                    "ego",
                    alert.getEgo(),
                    "at",
                    alert.getAt(),
                    "detectedAt",
                    alert.getDetectedAt(),
                    "score",
                    Double.toString(alert.getScore())));
        }
        return JsonLines.object(
                "labels",
                JsonLines.object("alertname", page.kind().alertName, "id", page.id()),
                "annotations",
                annotations,
                "startsAt",
                now,
                "endsAt",
                now.plus(hold));
    }

    private static Receiver at(Setting<String> setting, String text, Function<Page, Object> body) {
        try {
            URI address = new URI(text);
            if (address.getHost() != null && List.of("http", "https").contains(String.valueOf(address.getScheme()))) {
                return new Receiver(setting.name(), address, body);
            }
        } catch (URISyntaxException malformed) {
            // Refused below, without the parser's message, which repeats the address.
        }
        throw new InvalidInputException(
                "%s is not a URL: give one that starts with http:// or https://".formatted(setting.name()));
    }
}
