package io.egoshift.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.egoshift.core.InvalidInputException;
import io.egoshift.core.median.Median;
import io.egoshift.core.median.SetSequence;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MedianSettingsTest {
    @ParameterizedTest
    @CsvSource({
        "reweighted,ReweightedMedian",
        "exact-ub,ExactBoundMedian",
        "greedy-ub,GreedyBoundMedian",
        "best-input,BestInputMedian"
    })
    void namesEachPolynomialMedian(String name, String type) {
        assertThat(MedianSettings.median(new Settings(Map.of("median", name)))
                        .getClass()
                        .getSimpleName())
                .isEqualTo(type);
    }

    @Test
    void fixedSizeAndSizeGoTogether() {
        Median median = MedianSettings.median(new Settings(Map.of("median", "fixed-size", "size", "2")));
        assertThat(median.of(new SetSequence(3, new int[][] {{0, 1, 2}}), 0, 1).elements())
                .hasSize(2);
        assertThatThrownBy(() -> MedianSettings.median(new Settings(Map.of("median", "fixed-size"))))
                .hasMessageContaining("--size");
        assertThatThrownBy(() -> MedianSettings.median(new Settings(Map.of("size", "2"))))
                .hasMessageContaining("--median fixed-size");
    }

    @Test
    void refusesMilpAsSoonAsTheSettingsAreRead() {
        assertThatThrownBy(() -> new Settings(Map.of("median", "milp")))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("median cannot be 'milp'");
    }
}
