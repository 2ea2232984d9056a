package io.egoshift.backtest.output;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;

/**
 * Replaces a set of files in a folder all together, and leaves its other files alone.
 *
 * <p>The new files are written in a hidden folder inside it. One rename marks them as whole, and then each is renamed
 * into place. Ctrl-C waits for those renames, and if the process is killed among them, the next one finishes them.
 */
final class StagedFolder implements Closeable {
    private static final String WHOLE = ".egoshift-whole";

    private final Path folder;
    private final boolean created;
    private final Path stage;
    private final Thread onExit = new Thread(this::discard);

    StagedFolder(Path folder) throws IOException {
        this.folder = folder;
        created = !Files.exists(folder);
        Files.createDirectories(folder);
        moveIntoPlace();
        stage = Files.createTempDirectory(folder, ".egoshift-partial-");
        Runtime.getRuntime().addShutdownHook(onExit);
    }

    OutputStream create(String name) throws IOException {
        return new BufferedOutputStream(Files.newOutputStream(stage.resolve(name)), 1 << 16);
    }

    /** Puts the new files in place, and deletes those of the old that are named. */
    synchronized void commit(List<String> stale) throws IOException {
        Files.move(stage, folder.resolve(WHOLE), StandardCopyOption.ATOMIC_MOVE);
        for (String name : stale) {
            Files.deleteIfExists(folder.resolve(name));
        }
        moveIntoPlace();
    }

    @Override
    public void close() {
        discard();
    }

    private void moveIntoPlace() throws IOException {
        Path whole = folder.resolve(WHOLE);
        if (Files.isDirectory(whole)) {
            for (Path file : filesIn(whole)) {
                Files.move(file, folder.resolve(file.getFileName()), StandardCopyOption.ATOMIC_MOVE);
            }
            Files.delete(whole);
        }
    }

    private synchronized void discard() {
        try {
            if (Files.isDirectory(stage)) {
                for (Path file : filesIn(stage)) {
                    Files.delete(file);
                }
                Files.delete(stage);
                if (created && filesIn(folder).isEmpty()) {
                    Files.delete(folder);
                }
            }
        } catch (IOException fault) {
            throw new UncheckedIOException(fault);
        }
    }

    private static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.toList();
        }
    }
}
