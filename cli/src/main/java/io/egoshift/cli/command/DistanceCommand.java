package io.egoshift.cli.command;

import io.egoshift.settings.Settings;
import picocli.CommandLine.Command;

@Command(name = "distance", hidden = true)
public final class DistanceCommand extends Subcommand {
    @Override
    void run(Settings settings) {
        throw new UnsupportedOperationException("not built yet");
    }
}
