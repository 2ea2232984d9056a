package io.egoshift.harness.operations;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.egoshift.harness.Egoshift;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Checks the files in docker/ as far as that can be done with no Docker engine. */
class DockerIT {
    private static final Path DOCKER = Egoshift.ROOT.resolve("docker");

    @TempDir
    Path folder;

    @Test
    void theComposeFileIsValidAndPublishesPortsOnLoopbackOnly() throws Exception {
        JsonNode compose = new ObjectMapper()
                .readTree(run(
                        "docker-compose",
                        "--file",
                        DOCKER.resolve("compose.yaml").toString(),
                        "config",
                        "--format",
                        "json"));
        assertThat(compose.findValues("ports"))
                .isNotEmpty()
                .allSatisfy(ports -> assertThat(ports)
                        .allMatch(port -> port.path("host_ip").asText().equals("127.0.0.1")));
    }

    @Test
    void prometheusAcceptsItsConfigurationAndTheRulesFireWhenTheyShould() throws Exception {
        assertThat(run(
                        "promtool",
                        "check",
                        "config",
                        DOCKER.resolve("prometheus.yml").toString()))
                .contains("rules found");
        assertThat(run(
                        "promtool",
                        "test",
                        "rules",
                        DOCKER.resolve("rules.test.yml").toString()))
                .contains("SUCCESS");
    }

    private String run(String... command) throws Exception {
        Programs.assumeInstalled(command[0]);
        try (Egoshift program = new Egoshift(folder, List.of(command))) {
            assertThat(program.exitCode())
                    .as(program.output() + program.errors())
                    .isZero();
            return program.output();
        }
    }
}
