package io.egoshift.formats.sequence;

import org.jspecify.annotations.Nullable;

/**
 * One snapshot of a file.
 *
 * @param edges each as {@link #edge} packs its nodes' numbers
 * @param start the text of its window's start, if the file gives it
 */
@SuppressWarnings("ArrayRecordComponent")
record Row(long[] edges, @Nullable String start, @Nullable String end) {
    static long edge(int one, int other) {
        return (long) Math.min(one, other) << 32 | Math.max(one, other);
    }

    static int lower(long edge) {
        return (int) (edge >>> 32);
    }

    static int higher(long edge) {
        return (int) edge;
    }
}
