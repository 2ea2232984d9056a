package io.egoshift.core.graph;

import java.util.Arrays;

/** A growing array of ints. */
public final class IntList {
    private static final int[] EMPTY = {};

    private int[] values = new int[16];
    private int size;

    public void add(int value) {
        if (size == values.length) {
            values = Arrays.copyOf(values, size + (size >> 1));
        }
        values[size++] = value;
    }

    public int get(int index) {
        return values[index];
    }

    public int size() {
        return size;
    }

    public void clear() {
        size = 0;
    }

    public int[] toArray() {
        return size == 0 ? EMPTY : Arrays.copyOf(values, size);
    }
}
