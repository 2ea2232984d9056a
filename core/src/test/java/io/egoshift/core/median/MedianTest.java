package io.egoshift.core.median;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class MedianTest {
    private static final Offset<Double> ROUNDING = within(1e-9);

    static List<Median> medians() {
        return List.of(
                new ReweightedMedian(),
                new BestInputMedian(),
                new GreedyBoundMedian(),
                new ExactBoundMedian(),
                new FixedSizeMedian(3));
    }

    private static Stream<SmallSets> cases(int count, int mostElements, int mostSets) {
        return LongStream.range(0, count).mapToObj(seed -> SmallSets.random(seed, mostElements, mostSets));
    }

    private static Summary of(Median median, SmallSets sets) {
        return median.of(sets.sequence(), 0, sets.length());
    }

    @ParameterizedTest
    @MethodSource("medians")
    void reportsTheTrueErrorOfEveryRun(Median median) {
        cases(150, 20, 12).forEach(sets -> {
            SetSequence sequence = sets.sequence();
            for (int from = 0; from < sets.length(); from++) {
                for (int to = from + 1; to <= sets.length(); to++) {
                    Summary summary = median.of(sequence, from, to);
                    assertThat(summary.elements()).isSorted().doesNotHaveDuplicates();
                    assertThat(summary.error())
                            .as("%s [%d, %d)", sets, from, to)
                            .isCloseTo(sets.range(from, to).error(SmallSets.mask(summary)), ROUNDING);
                }
            }
        });
    }

    @ParameterizedTest
    @MethodSource("medians")
    void summarizesEmptySetsAndOneSetAsThemselves(Median median) {
        SetSequence sets = new SetSequence(9, new int[][] {{}, {}, {7, 2, 4}});
        assertThat(median.of(sets, 0, 2).elements()).isEmpty();
        assertThat(median.of(sets, 0, 2).error()).isZero();
        assertThat(median.of(sets, 2, 3).elements()).containsExactly(2, 4, 7);
        assertThat(median.of(sets, 2, 3).error()).isZero();
        assertThatThrownBy(() -> median.of(sets, 1, 1)).hasMessage("[1, 1) is not a run of 3 sets");
    }

    @Test
    void classesHoldTheElementsThatOccurTogether() {
        cases(300, 20, 8).forEach(sets -> {
            Map<BitSet, Integer> expected = new HashMap<>();
            for (int element = 0; element < sets.universe(); element++) {
                BitSet holders = new BitSet();
                for (int set = 0; set < sets.length(); set++) {
                    holders.set(set, (sets.masks().get(set) >> element & 1) == 1);
                }
                expected.merge(holders, 1, Integer::sum);
            }
            expected.remove(new BitSet());
            SetSequence sequence = sets.sequence();
            assertThat(IntStream.range(0, sequence.classes())
                            .boxed()
                            .collect(Collectors.toMap(sequence::setsOf, sequence::classSize)))
                    .isEqualTo(expected);
        });
    }

    @Test
    void reweightedIsOptimalOnAllButOneSmallCaseInAThousand() {
        long missed = cases(10_000, 10, 12)
                .filter(sets -> of(new ReweightedMedian(), sets).error() > sets.leastError() + 1e-9)
                .count();

        assertThat(missed).isLessThanOrEqualTo(10);
    }

    @Test
    void reweightedIsNeverWorseThanTheBestInput() {
        cases(500, 30, 150)
                .forEach(sets -> assertThat(of(new ReweightedMedian(), sets).error())
                        .as("%s", sets)
                        .isLessThanOrEqualTo(sets.error(LiteralMedians.bestInput(sets)) + 1e-9));
    }

    @Test
    void aScanNeverPricesARunBelowItsOptimumAndIsCloseOnAverage() {
        double scanned = 0;
        double optimal = 0;
        for (SmallSets sets : cases(200, 8, 20).toList()) {
            int length = sets.length();
            double[] forward = new ReweightedMedian()
                    .scan(sets.sequence(), 0, IntStream.rangeClosed(1, length).toArray());
            double[] backward = new ReweightedMedian()
                    .scan(
                            sets.sequence(),
                            length,
                            IntStream.rangeClosed(1, length)
                                    .map(i -> length - i)
                                    .toArray());
            for (int i = 0; i < length; i++) {
                double prefix = sets.range(0, i + 1).leastError();
                double suffix = sets.range(length - i - 1, length).leastError();
                assertThat(forward[i]).as("%s", sets).isGreaterThan(prefix - 1e-9);
                assertThat(backward[i]).as("%s", sets).isGreaterThan(suffix - 1e-9);
                scanned += forward[i] + backward[i];
                optimal += prefix + suffix;
            }
        }
        assertThat(scanned / optimal).isLessThan(1.05);
    }

    @Test
    void bestInputIsTheLiteralOneAndWithinTwiceTheOptimum() {
        cases(1_000, 10, 12).forEach(sets -> {
            Summary summary = of(new BestInputMedian(), sets);
            assertThat(SmallSets.mask(summary)).as("%s", sets).isEqualTo(LiteralMedians.bestInput(sets));
            assertThat(summary.error()).isLessThanOrEqualTo(2 * sets.leastError() + 1e-9);
        });
    }

    @Test
    void greedyPicksWhatTheLiteralOneDoes() {
        cases(2_000, 30, 10)
                .forEach(sets -> assertThat(SmallSets.mask(of(new GreedyBoundMedian(), sets)))
                        .as("%s", sets)
                        .isEqualTo(LiteralMedians.greedy(sets)));
    }

    @Test
    void exactBoundReachesTheLiteralOnesBoundAndSize() {
        cases(500, 30, 8).forEach(sets -> {
            int fast = SmallSets.mask(of(new ExactBoundMedian(), sets));
            int literal = LiteralMedians.exact(sets);
            assertThat(LiteralMedians.bound(sets, fast))
                    .as("%s", sets)
                    .isCloseTo(LiteralMedians.bound(sets, literal), ROUNDING);
            assertThat(Integer.bitCount(fast)).as("%s", sets).isEqualTo(Integer.bitCount(literal));
        });
    }

    @Test
    void exactBoundIsTheLeastBoundOfAnySet() {
        cases(500, 10, 8)
                .forEach(sets -> assertThat(
                                LiteralMedians.bound(sets, SmallSets.mask(of(new ExactBoundMedian(), sets))))
                        .as("%s", sets)
                        .isCloseTo(
                                sets.subsets()
                                        .mapToDouble(subset -> LiteralMedians.bound(sets, subset))
                                        .min()
                                        .orElseThrow(),
                                ROUNDING));
    }

    @Test
    void fixedSizeReachesTheLiteralOnesBoundAtEverySize() {
        cases(200, 20, 8).forEach(sets -> {
            for (int asked = 0; asked <= sets.universe() + 1; asked++) {
                int size = Math.min(asked, Integer.bitCount(sets.union()));
                int fast = SmallSets.mask(of(new FixedSizeMedian(asked), sets));
                assertThat(Integer.bitCount(fast)).isEqualTo(size);
                assertThat(LiteralMedians.bound(sets, fast))
                        .as("%s at %d", sets, size)
                        .isCloseTo(LiteralMedians.bound(sets, LiteralMedians.fixedSize(sets, size)), ROUNDING);
            }
        });
    }
}
