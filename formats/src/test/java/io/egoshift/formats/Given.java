package io.egoshift.formats;

import io.egoshift.settings.Settings;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Settings and damage for tests. */
public final class Given {
    private Given() {}

    /** Settings from pairs such as {@code zone=UTC}. Null or empty pairs are left out. */
    public static Settings settings(String... pairs) {
        return new Settings(Stream.of(pairs)
                .filter(pair -> pair != null && !pair.isEmpty())
                .map(pair -> pair.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1])));
    }

    /** The bytes with a few overwritten, often by those that mean something to a parser, and sometimes cut short. */
    public static byte[] damaged(byte[] bytes, Random random) {
        byte[] telling = {'"', ',', '\n', '\r', ' ', '#', '{', '}', '\\', 'e', '-', '.', '9', 0, 1, -1, -2, 127};
        byte[] copy = Arrays.copyOf(bytes, random.nextInt(5) == 0 ? 1 + random.nextInt(bytes.length) : bytes.length);
        for (int changes = 1 + random.nextInt(4); changes > 0; changes--) {
            int at = random.nextInt(copy.length);
            Arrays.fill(
                    copy,
                    at,
                    Math.min(copy.length, at + (random.nextInt(6) == 0 ? 4 : 1)),
                    random.nextBoolean() ? telling[random.nextInt(telling.length)] : (byte) random.nextInt());
        }
        return copy;
    }
}
