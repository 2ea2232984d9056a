package io.egoshift.core.median;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** A few sets of up to 30 elements as bit masks, with the definitions written out plainly. */
public record SmallSets(int universe, List<Integer> masks) {
    /** Noisy copies of up to three circles, of any density, with some repeats and empty sets. */
    public static SmallSets random(long seed, int mostElements, int mostSets) {
        SplittableRandom random = new SplittableRandom(seed);
        int universe = random.nextInt(1, mostElements + 1);
        int[] circles = random.ints(random.nextInt(1, 4), 0, 1 << universe).toArray();
        double noise = random.nextDouble(0.5);
        double thinning = random.nextDouble(0.7);
        List<Integer> masks = new ArrayList<>();
        for (int sets = random.nextInt(1, mostSets + 1); sets > 0; sets--) {
            int mask = circles[random.nextInt(circles.length)];
            for (int element = 0; element < universe; element++) {
                mask ^= random.nextDouble() < noise ? 1 << element : 0;
                mask &= random.nextDouble() < thinning ? ~(1 << element) : -1;
            }
            masks.add(mask);
        }
        return new SmallSets(universe, masks);
    }

    public static int mask(Summary summary) {
        return Arrays.stream(summary.elements()).map(element -> 1 << element).sum();
    }

    public int length() {
        return masks.size();
    }

    public SetSequence sequence() {
        return new SetSequence(
                universe,
                masks.stream()
                        .map(mask -> BitSet.valueOf(new long[] {mask}).stream().toArray())
                        .toArray(int[][]::new));
    }

    public SmallSets range(int from, int to) {
        return new SmallSets(universe, masks.subList(from, to));
    }

    public int union() {
        return masks.stream().reduce(0, (a, b) -> a | b);
    }

    public double error(int median) {
        double error = 0;
        for (int mask : masks) {
            error += (mask | median) == 0
                    ? 0
                    : 1 - (double) Integer.bitCount(mask & median) / Integer.bitCount(mask | median);
        }
        return error;
    }

    public IntStream subsets() {
        int union = union();
        return IntStream.rangeClosed(0, union).filter(subset -> (subset & ~union) == 0);
    }

    public double leastError() {
        return subsets().mapToDouble(this::error).min().orElseThrow();
    }
}
