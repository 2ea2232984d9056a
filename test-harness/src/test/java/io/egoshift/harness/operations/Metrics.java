package io.egoshift.harness.operations;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;

/** What a job serves to Prometheus. */
record Metrics(int port) {
    String page() throws IOException {
        try (InputStream in =
                URI.create("http://127.0.0.1:" + port + "/metrics").toURL().openStream()) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    /** One of egoshift's own metrics, summed over the subtasks. */
    double sum(String name) throws IOException {
        return page().lines()
                .filter(line -> line.startsWith("flink_taskmanager_job_task_operator_egoshift_" + name + "{"))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .sum();
    }
}
