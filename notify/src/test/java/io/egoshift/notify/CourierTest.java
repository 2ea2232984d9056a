package io.egoshift.notify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import io.egoshift.settings.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CourierTest {
    private static final Page PAGE = Page.of(Alerts.of("ego", 2, Instant.EPOCH));

    private final List<String> accepted = Collections.synchronizedList(new ArrayList<>());
    private final List<Long> pauses = new ArrayList<>();
    private HttpServer server;

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void itBacksOffUntilTheReceiverIsBack() throws Exception {
        courierTo(body -> pauses.size() < 8 ? 503 : 200).deliver(PAGE);
        assertThat(pauses).containsExactly(1L, 2L, 4L, 8L, 16L, 32L, 60L, 60L);
        assertThat(accepted).singleElement().asString().contains(PAGE.id());
    }

    @Test
    void aReceiverThatComesBackJustForTheNoticeStillGetsThePage() throws Exception {
        courierTo(body -> accepted.isEmpty() && body.contains(PAGE.id()) ? 503 : 200)
                .deliver(PAGE);
        assertThat(accepted).last().asString().contains(PAGE.id());
    }

    @Test
    void itWaitsAsLongAsARateLimitAsks() throws Exception {
        courierTo(body -> pauses.isEmpty() ? 429 : 200).deliver(PAGE);
        assertThat(pauses).containsExactly(7L);
    }

    @ParameterizedTest
    @ValueSource(ints = {400, 413, 500})
    void aPageThatIsNeverTakenGivesWayToANotice(int status) throws Exception {
        courierTo(body -> body.contains(PAGE.id()) ? status : 200).deliver(PAGE);
        assertThat(accepted).singleElement().asString().contains("could not deliver");
    }

    @Test
    void aReceiverThatRefusesEverythingStopsDeliveryAndItsTokenStaysSecret() throws Exception {
        Courier courier = courierTo(body -> 404);
        assertThatThrownBy(() -> courier.deliver(PAGE))
                .hasMessageContaining("answers 404 to every message")
                .hasMessageNotContaining("s3cret");
    }

    private Courier courierTo(Function<String, Integer> statusOf) throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            int status = statusOf.apply(body);
            if (status == 200) {
                accepted.add(body);
            } else if (status == 429) {
                exchange.getResponseHeaders().set("Retry-After", "7");
            }
            exchange.sendResponseHeaders(status, -1);
            exchange.close();
        });
        server.start();
        Settings settings = new Settings(
                Map.of("webhook", "http://127.0.0.1:" + server.getAddress().getPort() + "/s3cret"));
        return new Courier(Receiver.of(settings), pause -> pauses.add(pause.toSeconds()));
    }
}
