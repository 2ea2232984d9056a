package io.egoshift.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.EncoderFactory;

/** The part of Confluent Schema Registry's REST API that egoshift uses, on loopback and behind a password. */
public final class RegistryStandIn implements AutoCloseable {
    public static final String LOGIN = "ann:registry-hunter2";

    private static final ObjectMapper JSON = new ObjectMapper();

    public final List<String> requests = new CopyOnWriteArrayList<>();
    /** If not 0, the status of every answer, as a proxy before a registry that is down would give it. */
    public volatile int outage;
    /** Whether a look-up by id gets its connection dropped. */
    public volatile boolean readsFail;

    private final List<Map<String, Object>> entries = new CopyOnWriteArrayList<>();
    private final HttpServer server;

    public RegistryStandIn() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::handle);
        server.start();
    }

    public static byte[] framed(int id, GenericRecord record) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.write(ByteBuffer.allocate(5).putInt(1, id).array());
        new GenericDatumWriter<>(record.getSchema())
                .write(record, EncoderFactory.get().directBinaryEncoder(bytes, null));
        return bytes.toByteArray();
    }

    public String url() {
        return "http://" + LOGIN + "@127.0.0.1:" + server.getAddress().getPort();
    }

    /** Each subject has just one version here. */
    public synchronized int add(String subject, String schema, String... referencedSubjects) {
        entries.add(Map.of(
                "subject",
                subject,
                "version",
                1,
                "id",
                entries.size() + 1,
                "schema",
                schema,
                "references",
                Stream.of(referencedSubjects)
                        .map(each -> Map.of("name", each, "subject", each, "version", 1))
                        .toList()));
        return entries.size();
    }

    public Optional<Schema> schemaOf(String subject) {
        return find("subject", subject).map(entry -> new Schema.Parser().parse(String.valueOf(entry.get("schema"))));
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void handle(HttpExchange call) throws IOException {
        String[] path = call.getRequestURI().getPath().split("/", -1);
        requests.add(call.getRequestMethod() + " " + call.getRequestURI().getPath());
        String authorization = call.getRequestHeaders().getFirst("Authorization");
        if (readsFail && path[1].equals("schemas")) {
            call.close();
        } else if (outage != 0) {
            answer(call, outage, "unavailable");
        } else if (!List.of("Basic " + Base64.getEncoder().encodeToString(LOGIN.getBytes(UTF_8)), "Bearer token")
                .contains(String.valueOf(authorization))) {
            answer(call, 401, Map.of("error_code", 401, "message", String.valueOf(authorization)));
        } else if (call.getRequestMethod().equals("POST") && path.length == 4) {
            answer(
                    call,
                    200,
                    Map.of(
                            "id",
                            add(
                                    path[2],
                                    JSON.readTree(call.getRequestBody())
                                            .get("schema")
                                            .asText())));
        } else {
            boolean byId = path[1].equals("schemas");
            Optional<Map<String, Object>> entry =
                    byId ? find("id", Integer.valueOf(path[3])) : find("subject", path[2]);
            answer(
                    call,
                    entry.isPresent() ? 200 : 404,
                    entry.orElse(Map.of("error_code", byId ? 40403 : 40401, "message", "not found")));
        }
    }

    private Optional<Map<String, Object>> find(String field, Object value) {
        return entries.stream().filter(entry -> value.equals(entry.get(field))).findFirst();
    }

    private static void answer(HttpExchange call, int status, Object body) throws IOException {
        try (call) {
            byte[] bytes = JSON.writeValueAsBytes(body);
            call.getResponseHeaders().set("Content-Type", "application/vnd.schemaregistry.v1+json");
            call.sendResponseHeaders(status, bytes.length);
            call.getResponseBody().write(bytes);
        }
    }
}
