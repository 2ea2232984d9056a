package io.egoshift.harness.operations;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** Outside programs that some tests need. */
final class Programs {
    private Programs() {}

    /** Skips the test unless the program is on the PATH. */
    static void assumeInstalled(String name) {
        Assumptions.assumeTrue(
                Stream.of(System.getenv("PATH").split(":", -1))
                        .anyMatch(folder -> Files.isExecutable(Path.of(folder, name))),
                name + " is not installed");
    }
}
