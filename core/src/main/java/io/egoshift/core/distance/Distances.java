package io.egoshift.core.distance;

import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;

/** The distance between every two nodes of a graph, at 8 bytes a pair. */
public final class Distances {
    private static final int FEWEST_FOR_THREADS = 600;

    /** Row {@code a} holds the distances to the nodes below {@code a}. */
    private final double[][] rows;

    private Distances(double[][] rows) {
        this.rows = rows;
    }

    /** Asks once for each node's distances, and then for each of those to the nodes below it. */
    static Distances of(int size, IntFunction<IntToDoubleFunction> from) {
        Distances distances = allEqual(size, 0);
        distances.changeRows((row, a) -> Arrays.setAll(row, from.apply(a)));
        return distances;
    }

    static Distances allEqual(int size, double distance) {
        double[][] rows = new double[size][];
        for (int a = 0; a < size; a++) {
            rows[a] = new double[a];
            Arrays.fill(rows[a], distance);
        }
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

    /** Hands over each node's distances to those below it. The rows of a large graph are shared among the cores. */
    void changeRows(ObjIntConsumer<double[]> change) {
        if (rows.length < FEWEST_FOR_THREADS) {
            for (int a = 0; a < rows.length; a++) {
                change.accept(rows[a], a);
            }
        } else {
            IntStream.range(0, rows.length).parallel().forEach(a -> change.accept(rows[a], a));
        }
    }
}
