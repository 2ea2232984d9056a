package io.egoshift.solver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.egoshift.core.InvalidInputException;
import io.egoshift.core.median.ReweightedMedian;
import io.egoshift.core.median.SetSequence;
import io.egoshift.core.median.Summary;
import io.egoshift.core.segment.Search;
import io.egoshift.core.segment.Segmenter;
import java.time.Duration;
import java.util.Arrays;
import java.util.BitSet;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MilpMedianTest {
    private static final MilpMedian MILP = new MilpMedian(Duration.ofMinutes(1));
    private static final int UNIVERSE = 7;

    private static int[] randomMasks(int seed) {
        SplittableRandom random = new SplittableRandom(seed);
        return IntStream.range(0, random.nextInt(1, 7))
                .map(set -> random.nextInt(8) == 0
                        ? 0
                        : random.nextInt(1 << UNIVERSE) & (seed % 2 == 0 ? -1 : random.nextInt()))
                .toArray();
    }

    private static int[] elements(int mask) {
        return BitSet.valueOf(new long[] {mask}).stream().toArray();
    }

    private static SetSequence sequence(int... masks) {
        return new SetSequence(
                UNIVERSE,
                Arrays.stream(masks).mapToObj(MilpMedianTest::elements).toArray(int[][]::new));
    }

    private static double error(int[] masks, int median) {
        return Arrays.stream(masks)
                .filter(mask -> (mask | median) != 0)
                .mapToDouble(mask -> 1 - (double) Integer.bitCount(mask & median) / Integer.bitCount(mask | median))
                .sum();
    }

    private static double leastError(int[] masks) {
        return IntStream.range(0, 1 << UNIVERSE)
                .mapToDouble(median -> error(masks, median))
                .min()
                .orElseThrow();
    }

    @Test
    void findsEveryOptimumThatBruteForceDoes() {
        for (int seed = 0; seed < 120; seed++) {
            int[] masks = randomMasks(seed);
            double least = leastError(masks);
            int[][] optima = IntStream.range(0, 1 << UNIVERSE)
                    .filter(median -> error(masks, median) < least + 1e-9)
                    .mapToObj(MilpMedianTest::elements)
                    .toArray(int[][]::new);
            MilpMedian.Solution solution = MILP.solveAll(sequence(masks), 0, masks.length, 1 << UNIVERSE);
            assertThat(solution.summaries())
                    .extracting(Summary::elements)
                    .as("seed %d", seed)
                    .containsExactlyInAnyOrder(optima);
            assertThat(solution.proved() && solution.complete())
                    .as("seed %d", seed)
                    .isTrue();
        }
    }

    /** The reweighted start is nearly always optimal already, so the program is also tested with no start. */
    @Test
    void theProgramAloneReachesTheBestSummaryThatIsNotEmpty() {
        for (int seed = 200; seed < 300; seed++) {
            int[] masks = IntStream.concat(Arrays.stream(randomMasks(seed)), IntStream.of(1 + seed % 100))
                    .toArray();
            double least = IntStream.range(1, 1 << UNIVERSE)
                    .mapToDouble(median -> error(masks, median))
                    .min()
                    .orElseThrow();
            SetSequence sets = sequence(masks);
            try (MedianProgram program = new MedianProgram(sets)) {
                MedianProgram.Outcome outcome = program.solve(masks.length, Duration.ofMinutes(1));
                assertThat(outcome.lowestPossible()).as("seed %d", seed).isCloseTo(least, within(1e-6));
                assertThat(sets.summaryOf(outcome.classes().orElseThrow()).error())
                        .isCloseTo(least, within(1e-9));
            }
        }
    }

    @Test
    void theEmptySetCanBeTheOnlyOptimum() {
        MilpMedian.Solution solution = MILP.solveAll(sequence(0, 0, 0b11), 0, 3, 5);
        assertThat(solution.summaries()).extracting(Summary::elements).containsExactly(new int[0]);
        assertThat(solution.complete()).isTrue();
    }

    @Test
    void saysWhenTheLimitCutTheListOfOptimaShort() {
        SetSequence sets = sequence(0b001, 0b010, 0b100);
        MilpMedian.Solution some = MILP.solveAll(sets, 0, 3, 6);
        assertThat(some.summaries()).hasSize(6);
        assertThat(some.proved()).isTrue();
        assertThat(some.complete()).isFalse();
        assertThat(MILP.solveAll(sets, 0, 3, 7).complete()).isTrue();
    }

    @Test
    void returnsItsBestSetUnprovedWhenTimeRunsOut() {
        SplittableRandom random = new SplittableRandom(1);
        SetSequence sets = new SetSequence(
                150,
                Stream.generate(() -> IntStream.range(0, 150)
                                .filter(element -> random.nextInt(3) == 0)
                                .toArray())
                        .limit(20)
                        .toArray(int[][]::new));
        MilpMedian.Solution solution = new MilpMedian(Duration.ofMillis(1)).solve(sets, 0, 20);
        assertThat(solution.proved()).isFalse();
        assertThat(solution.summaries().get(0).error())
                .isLessThanOrEqualTo(new ReweightedMedian().of(sets, 0, 20).error());
    }

    @Test
    void refusesAProgramTooLargeToBuild() {
        SetSequence sets = new SetSequence(
                300, IntStream.range(0, 300).mapToObj(set -> new int[] {set}).toArray(int[][]::new));
        assertThatThrownBy(() -> MILP.of(sets, 0, 300))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("not 300 times 300");
    }

    @Test
    void theExactSearchOverItIsOptimal() {
        for (int seed = 300; seed < 310; seed++) {
            int[] masks = IntStream.concat(Arrays.stream(randomMasks(seed)), IntStream.of(5))
                    .toArray();
            double least = IntStream.range(1, masks.length)
                    .mapToDouble(cut -> leastError(Arrays.copyOf(masks, cut))
                            + leastError(Arrays.copyOfRange(masks, cut, masks.length)))
                    .min()
                    .orElseThrow();
            assertThat(new Segmenter(Search.EXACT, MILP)
                            .segment(sequence(masks), 2)
                            .error())
                    .as("seed %d", seed)
                    .isCloseTo(least, within(1e-9));
        }
    }
}
