package io.egoshift.job.state;

import io.egoshift.core.InvalidInputException;
import org.apache.flink.runtime.execution.SuppressRestartsException;

/** The version of everything that the job keeps in a checkpoint. */
public final class StateFormat {
    public static final int VERSION = 1;

    private StateFormat() {}

    public static void check(int version) {
        if (version != VERSION) {
            throw new SuppressRestartsException(new InvalidInputException(
                    "the state has format %d, and this build reads format %d: use the egoshift that wrote it, or a later one"
                            .formatted(version, VERSION)));
        }
    }
}
