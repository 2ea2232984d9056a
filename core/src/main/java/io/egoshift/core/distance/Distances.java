package io.egoshift.core.distance;

import java.util.Arrays;
import java.util.function.IntFunction;

/** The distance between every two nodes of a graph, at 8 bytes a pair. */
public final class Distances {
    /** Row {@code a} holds the distances to the nodes below {@code a}. */
    private final double[][] rows;

    Distances(double[][] rows) {
        this.rows = rows;
    }

    static Distances of(int size, IntFunction<double[]> row) {
        double[][] rows = new double[size][];
        Arrays.setAll(rows, row);
        return new Distances(rows);
    }

    public int size() {
        return rows.length;
    }

    public double between(int a, int b) {
        return a == b ? 0 : a > b ? rows[a][b] : rows[b][a];
    }

    void set(int a, int b, double distance) {
        rows[Math.max(a, b)][Math.min(a, b)] = distance;
    }
}
