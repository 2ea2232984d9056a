package io.egoshift.formats.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egoshift.core.InvalidInputException;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** Opens what a user names as an input file. A fault in the file itself is an {@link InvalidInputException}. */
public final class Inputs {
    private static final int BUFFER = 1 << 16;
    private static final int BYTE_ORDER_MARK = 0xFEFF;

    private Inputs() {}

    /** The file's bytes, unzipped if it is gzipped. {@code -} is standard input. */
    public static InputStream open(String name) throws IOException {
        return unzip(raw(name), name);
    }

    /** The file as UTF-8 text, without a byte-order mark. */
    public static BufferedReader text(String name) throws IOException {
        return text(open(name), UTF_8, label(name) + " is not UTF-8 text: save it as UTF-8");
    }

    static String label(String name) {
        return name.equals("-") ? "standard input" : name;
    }

    static InputStream raw(String name) throws IOException {
        if (name.equals("-")) {
            return System.in;
        }
        try {
            return new FileInputStream(name);
        } catch (FileNotFoundException missing) {
            throw new InvalidInputException(
                    "cannot read %s: it is not a file, or not readable".formatted(name), missing);
        }
    }

    static InputStream unzip(InputStream raw, String name) throws IOException {
        InputStream in = new BufferedInputStream(raw, BUFFER);
        in.mark(2);
        boolean zipped = (in.read() | in.read() << 8) == GZIPInputStream.GZIP_MAGIC;
        in.reset();
        if (!zipped) {
            return in;
        }
        // Java looks for the next of several joined gzip files only if bytes are available, as in a pipe they may not
        // be.
        InputStream patient = new FilterInputStream(in) {
            @Override
            public int available() {
                return 1;
            }
        };
        try {
            return new GZIPInputStream(patient, BUFFER) {
                @Override
                public int read(byte[] bytes, int offset, int length) throws IOException {
                    try {
                        return super.read(bytes, offset, length);
                    } catch (ZipException | EOFException fault) {
                        throw damaged(name, fault);
                    }
                }
            };
        } catch (ZipException | EOFException fault) {
            throw damaged(name, fault);
        }
    }

    static BufferedReader text(InputStream in, Charset charset, String refusal) throws IOException {
        BufferedReader text = new BufferedReader(
                new InputStreamReader(in, charset.newDecoder()) {
                    @Override
                    public int read(char[] chars, int offset, int length) throws IOException {
                        try {
                            return super.read(chars, offset, length);
                        } catch (CharacterCodingException fault) {
                            throw new InvalidInputException(refusal, fault);
                        }
                    }
                },
                BUFFER);
        text.mark(1);
        if (text.read() != BYTE_ORDER_MARK) {
            text.reset();
        }
        return text;
    }

    private static InvalidInputException damaged(String name, IOException fault) {
        return new InvalidInputException(label(name) + " is a damaged or incomplete gzip file: fetch it again", fault);
    }
}
