package io.egoshift.core.segment;

import io.egoshift.core.median.Median;
import io.egoshift.core.median.ScanningMedian;
import io.egoshift.core.median.SetSequence;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Prices the runs of one sequence with one median. */
final class Prices implements SegmentCost {
    private final SetSequence sets;
    private final Median median;
    private final @Nullable ScanningMedian scanner;
    private final Map<Span, Double> known = new HashMap<>();

    Prices(SetSequence sets, Median median, boolean mayScan) {
        this.sets = sets;
        this.median = median;
        scanner = mayScan && median instanceof ScanningMedian scanning ? scanning : null;
    }

    /** A run keeps its first price, so a search that only takes cheaper steps must end. */
    @Override
    public double of(int from, int to) {
        return known.computeIfAbsent(new Span(from, to), run -> scan(from, new int[] {to})[0]);
    }

    /** Prices in one scan those that are new of the runs between the anchor and each end. */
    void prepare(int anchor, int[] ends) {
        int[] fresh = new int[ends.length];
        int count = 0;
        for (int end : ends) {
            if (!known.containsKey(Span.between(anchor, end))) {
                fresh[count++] = end;
            }
        }
        double[] errors = scan(anchor, Arrays.copyOf(fresh, count));
        for (int i = 0; i < count; i++) {
            known.put(Span.between(anchor, fresh[i]), errors[i]);
        }
    }

    /** The errors of the runs between the anchor and each end, not kept. The ends lead away from it, on one side. */
    double[] scan(int anchor, int[] ends) {
        return scanner != null && ends.length > 0
                ? scanner.scan(sets, anchor, ends)
                : Arrays.stream(ends)
                        .mapToDouble(end -> median.of(sets, Math.min(anchor, end), Math.max(anchor, end))
                                .error())
                        .toArray();
    }

    /** Whether a scan's prices can depend on its direction. */
    boolean dependOnDirection() {
        return scanner != null;
    }
}
