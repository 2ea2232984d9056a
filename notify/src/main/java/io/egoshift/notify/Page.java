package io.egoshift.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egoshift.avro.AlertRecord;
import io.egoshift.formats.result.AlertText;
import java.util.List;
import java.util.UUID;

/**
 * One message for people.
 *
 * @param id the same each time that this message is sent
 * @param text one line, in which nothing can act as markup or as a mention
 * @param count how many alerts it stands for
 * @param alerts those with the highest scores
 */
record Page(Kind kind, String id, String text, long count, List<AlertRecord> alerts) {
    enum Kind {
        ALERT("alert", "EgoCircleChanged"),
        STORM("storm", "EgoAlertStorm"),
        CATCH_UP("catch-up", "EgoAlertCatchUp"),
        UNDELIVERED("undelivered", "EgoAlertUndelivered");

        final String label;
        final String alertName;

        Kind(String label, String alertName) {
            this.label = label;
            this.alertName = alertName;
        }
    }

    static Page of(AlertRecord alert) {
        return new Page(Kind.ALERT, alert.getId(), inert(AlertText.of(alert)), 1, List.of(alert));
    }

    /** Stands in for this page where the receiver will not take it, so it holds nothing that came from users. */
    Page undelivered() {
        String notice =
                "egoshift could not deliver a message about %d alert(s); read them with egoshift tail".formatted(count);
        return new Page(
                Kind.UNDELIVERED, UUID.nameUUIDFromBytes(id.getBytes(UTF_8)).toString(), notice, count, List.of());
    }

    /** Chat tools show a code span as it is, except that Slack still reads its three control characters there. */
    static String inert(String text) {
        return "`"
                + text.replace("`", "\u02cb")
                        .replace("&", "&amp;")
                        .replace("<", "&lt;")
                        .replace(">", "&gt;") + "`";
    }
}
