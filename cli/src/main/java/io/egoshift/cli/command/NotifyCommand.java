package io.egoshift.cli.command;

import io.egoshift.notify.Notifier;
import io.egoshift.settings.Catalog;
import io.egoshift.settings.Settings;
import java.io.IOException;
import picocli.CommandLine.Command;

@Command(name = "notify", description = "Deliver alerts to a webhook or to Alertmanager, until stopped.")
public final class NotifyCommand extends Subcommand {
    public NotifyCommand() {
        super(Catalog.Group.NOTIFY, Catalog.Group.KAFKA, Catalog.Group.FORMATS);
    }

    @Override
    void run(Settings settings) throws IOException, InterruptedException {
        Notifier.run(settings);
    }
}
