package io.egoshift.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egoshift.formats.result.JsonLines;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Posts pages, and retries with back-off for as long as the receiver is down.
 *
 * <p>To tell a page that the receiver will never take from a receiver that takes nothing, it offers a plain notice in
 * that page's place. Only once that is accepted is the page given up.
 */
final class Courier {
    private static final Logger LOG = LoggerFactory.getLogger(Courier.class);
    private static final Duration TIMEOUT = Duration.ofSeconds(15);
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(1);
    private static final int TRIES_BEFORE_NOTICE = 5;
    private static final int UNREACHABLE = 0;
    private static final int TOO_MANY_REQUESTS = 429;

    /** How to wait. */
    interface Pause {
        void lasting(Duration length) throws InterruptedException;
    }

    private record Answer(int status, Duration retryAfter) {
        boolean isAccepted() {
            return status / 100 == 2;
        }

        boolean isRefusal() {
            return status >= 300 && status < 500 && status != 408 && status != TOO_MANY_REQUESTS;
        }

        @Override
        public String toString() {
            return status == UNREACHABLE ? "does not answer" : "answers " + status;
        }
    }

    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(TIMEOUT)
            .build();
    private final Receiver receiver;
    private final Pause pause;

    Courier(Receiver receiver, Pause pause) {
        this.receiver = receiver;
        this.pause = pause;
    }

    /**
     * Returns once the page, or the notice in its place, has been accepted.
     *
     * @throws IOException if the receiver refuses everything
     */
    void deliver(Page page) throws IOException, InterruptedException {
        Duration wait = Duration.ofSeconds(1);
        for (int tries = 1; ; tries++) {
            Answer answer = post(page);
            if (answer.isAccepted()) {
                LOG.info("Delivered {} {}", page.kind().label, page.id());
                return;
            }
            if (answer.isRefusal() || (tries >= TRIES_BEFORE_NOTICE && answer.status() != TOO_MANY_REQUESTS)) {
                Answer toNotice = post(page.undelivered());
                // A receiver that takes the notice may just have come back.
                if (toNotice.isAccepted() && !answer.isRefusal() && post(page).isAccepted()) {
                    return;
                }
                if (toNotice.isAccepted()) {
                    LOG.warn(
                            "The {} {} to {} {}, so it was sent a notice instead",
                            receiver.name(),
                            answer,
                            page.kind().label,
                            page.id());
                    return;
                }
                if (toNotice.isRefusal()) {
                    throw new IOException("the %s %s to every message: check its address. No alert was lost"
                            .formatted(receiver.name(), toNotice));
                }
            }
            wait = Collections.min(List.of(LONGEST_PAUSE, Collections.max(List.of(wait, answer.retryAfter()))));
            LOG.warn("The {} {}; trying again in {} s", receiver.name(), answer, wait.toSeconds());
            pause.lasting(wait);
            wait = wait.multipliedBy(2);
        }
    }

    private Answer post(Page page) throws IOException, InterruptedException {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        try (JsonLines json = new JsonLines(body)) {
            json.write(receiver.body().apply(page));
        }
        HttpRequest.Builder request = HttpRequest.newBuilder(receiver.address())
                .timeout(TIMEOUT)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofByteArray(body.toByteArray()));
        String credentials = receiver.address().getUserInfo();
        if (credentials != null) {
            request.header("Authorization", "Basic " + Base64.getEncoder().encodeToString(credentials.getBytes(UTF_8)));
        }
        try {
            HttpResponse<Void> response = client.send(request.build(), HttpResponse.BodyHandlers.discarding());
            String seconds = response.headers()
                    .firstValue("Retry-After")
                    .filter(text -> text.matches("\\d{1,9}"))
                    .orElse("0");
            return new Answer(response.statusCode(), Duration.ofSeconds(Long.parseLong(seconds)));
        } catch (IOException unreachable) {
            return new Answer(UNREACHABLE, Duration.ZERO);
        }
    }
}
