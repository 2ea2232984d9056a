package io.egoshift.core.segment;

import java.util.Arrays;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;

/**
 * EXACT-ESS of Zhong, Loukides, Conte and Pissis (2022, equation 4): the k segments whose prices have the least sum.
 * Of equals, the one whose last boundary is earliest, and so on backwards. It is optimal if the median is.
 *
 * <p>For m sets it prices O(m²) runs, each once, and takes O(m²k) further time and O(m²) memory. Nothing is pruned,
 * since a heuristic median can price a run below the sum of its parts.
 */
final class ExactSearch {
    static final int LONGEST = 5_000;

    private ExactSearch() {}

    static int[] bounds(Prices prices, int length, int k, DoubleConsumer progress) {
        double[][] price = priceRuns(prices, length, k, progress);
        int[][] lastStart = new int[k + 1][length + 1];
        double[] least = new double[length + 1];
        for (int to = 1; to <= length; to++) {
            least[to] = price[to][0];
        }
        for (int segments = 2; segments <= k; segments++) {
            // Downwards, so that the entries before each still hold the errors for one segment fewer.
            for (int to = length - (k - segments); to >= segments; to--) {
                double[] ending = price[to];
                int from = SegmentCost.firstLeast(segments - 1, to - 1, start -> least[start] + ending[start]);
                lastStart[segments][to] = from;
                least[to] = least[from] + ending[from];
            }
        }
        int[] bounds = new int[k + 1];
        bounds[k] = length;
        for (int segment = k; segment > 1; segment--) {
            bounds[segment - 1] = lastStart[segment][bounds[segment]];
        }
        return bounds;
    }

    /** The price of each run by its end and start; infinite where no k segments can include it. */
    private static double[][] priceRuns(Prices prices, int length, int k, DoubleConsumer progress) {
        double[][] price = new double[length + 1][];
        for (int to = 0; to <= length; to++) {
            price[to] = new double[to];
            Arrays.fill(price[to], Double.POSITIVE_INFINITY);
        }
        int[] directions = prices.dependOnDirection() ? new int[] {1, -1} : new int[] {1};
        for (int step = 0; step <= length; step++) {
            int anchor = step;
            for (int direction : directions) {
                int[] ends = IntStream.iterate(
                                anchor + direction, end -> end >= 0 && end <= length, end -> end + direction)
                        .filter(end -> fits(Span.between(anchor, end), length, k))
                        .toArray();
                double[] errors = prices.scan(anchor, ends);
                for (int i = 0; i < ends.length; i++) {
                    Span run = Span.between(anchor, ends[i]);
                    price[run.to()][run.from()] = Math.min(price[run.to()][run.from()], errors[i]);
                }
            }
            progress.accept((double) step / length);
        }
        return price;
    }

    private static boolean fits(Span run, int length, int k) {
        int sides = (run.from() > 0 ? 1 : 0) + (run.to() < length ? 1 : 0);
        return sides <= k - 1 && k - 1 <= length - run.length();
    }
}
