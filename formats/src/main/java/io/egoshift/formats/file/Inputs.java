package io.egoshift.formats.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egoshift.core.InvalidInputException;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;

/** Opens what a user names as an input file. */
public final class Inputs {
    private static final int BUFFER = 1 << 16;

    private Inputs() {}

    /** The file's bytes, unzipped if it is gzipped. {@code -} is standard input. */
    public static InputStream open(String name) throws IOException {
        if (!name.equals("-") && (Files.isDirectory(Path.of(name)) || !Files.isReadable(Path.of(name)))) {
            throw new InvalidInputException("cannot read %s: it is not a file, or not readable".formatted(name));
        }
        InputStream in =
                new BufferedInputStream(name.equals("-") ? System.in : new java.io.FileInputStream(name), BUFFER);
        in.mark(2);
        boolean zipped = (in.read() | in.read() << 8) == GZIPInputStream.GZIP_MAGIC;
        in.reset();
        return zipped ? new GZIPInputStream(in, BUFFER) : in;
    }

    /** The file as UTF-8 text. Reading fails on other bytes. */
    public static BufferedReader text(String name) throws IOException {
        return new BufferedReader(new InputStreamReader(open(name), UTF_8.newDecoder()), BUFFER);
    }
}
