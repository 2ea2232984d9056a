package io.egoshift.formats.file;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An input that can be read more than once. A pipe is kept in a private temporary file until it is closed. */
final class Source implements Closeable {
    private static final byte[] AVRO_MAGIC = {'O', 'b', 'j', 1};

    private final String name;
    private final Charset charset;
    private final @Nullable Path copy;

    Source(String name, Charset charset) throws IOException {
        this.name = name;
        this.charset = charset;
        if (!name.equals("-") && new File(name).isFile()) {
            copy = null;
            return;
        }
        try (InputStream in = Inputs.raw(name)) {
            copy = Files.createTempFile("egoshift-", ".input");
            copy.toFile().deleteOnExit();
            try (OutputStream out = Files.newOutputStream(copy)) {
                in.transferTo(out);
            }
        }
    }

    String label() {
        return Inputs.label(name);
    }

    Charset charset() {
        return charset;
    }

    InputStream bytes() throws IOException {
        return Inputs.unzip(Inputs.raw(copy == null ? name : copy.toString()), name);
    }

    Lines lines() throws IOException {
        return new Lines(Inputs.text(
                bytes(),
                charset,
                "%s is not %s text: name its encoding with --encoding, such as windows-1252 or UTF-16, or export it as CSV"
                        .formatted(label(), charset)));
    }

    boolean isAvro() throws IOException {
        try (InputStream in = bytes()) {
            return Arrays.equals(in.readNBytes(AVRO_MAGIC.length), AVRO_MAGIC);
        }
    }

    @Override
    public void close() throws IOException {
        if (copy != null) {
            Files.deleteIfExists(copy);
        }
    }
}
