package io.egoshift.notify;

import io.egoshift.avro.AlertRecord;
import io.egoshift.core.InvalidInputException;
import io.egoshift.formats.result.JsonLines;
import io.egoshift.settings.NotifySettings;
import io.egoshift.settings.Settings;
import java.net.URI;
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
        Optional<URI> webhook = settings.find(NotifySettings.WEBHOOK);
        Optional<URI> alertmanager = settings.find(NotifySettings.ALERTMANAGER);
        if (webhook.isPresent() == alertmanager.isPresent()) {
            throw new InvalidInputException("give either --webhook or --alertmanager; for both, run notify twice");
        }
        if (webhook.isPresent()) {
            return new Receiver(
                    NotifySettings.WEBHOOK.name(),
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
        String api = alertmanager.orElseThrow().toString().replaceFirst("/*(api/v2/alerts/?)?$", "/api/v2/alerts");
        return new Receiver(
                NotifySettings.ALERTMANAGER.name(),
                URI.create(api),
                page -> List.of(forAlertmanager(page, Instant.now(), hold)));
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
}
