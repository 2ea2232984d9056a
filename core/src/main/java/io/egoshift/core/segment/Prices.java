package io.egoshift.core.segment;

import io.egoshift.core.median.Median;
import io.egoshift.core.median.ScanningMedian;
import io.egoshift.core.median.SetSequence;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Prices the runs of one sequence with one median, a scan at a time. */
final class Prices {
    private final SetSequence sets;
    private final Median median;
    private final @Nullable ScanningMedian scanner;
    private final Map<Span, Double> remembered = new HashMap<>();

    Prices(SetSequence sets, Median median, boolean mayScan) {
        this.sets = sets;
        this.median = median;
        scanner = mayScan && median instanceof ScanningMedian scanning ? scanning : null;
    }

    /** Whether a run's price can depend on the end from which it is scanned. */
    boolean dependOnDirection() {
        return scanner != null;
    }

    /** The errors of the runs between the anchor and each end. The ends lead away from the anchor, on one side. */
    double[] scan(int anchor, int[] ends) {
        return scanner != null
                ? scanner.scan(sets, anchor, ends)
                : Arrays.stream(ends)
                        .mapToDouble(end -> remembered.computeIfAbsent(Span.between(anchor, end), this::afresh))
                        .toArray();
    }

    /** As {@link #scan}, for runs that will not be asked for again. */
    double[] scanOnce(int anchor, int[] ends) {
        double[] errors = scan(anchor, ends);
        remembered.clear();
        return errors;
    }

    private double afresh(Span span) {
        return median.of(sets, span.from(), span.to()).error();
    }
}
