package io.egoshift.cli.command;

import io.egoshift.settings.Settings;
import picocli.CommandLine.Command;

@Command(name = "segment", hidden = true)
public final class SegmentCommand extends Subcommand {
    @Override
    void run(Settings settings) {
        throw new UnsupportedOperationException("not built yet");
    }
}
