package io.egoshift.job.source;

import io.egoshift.formats.Tally;
import org.apache.flink.metrics.MetricGroup;

/** One reader's counts since the job's first start, and how far its watermark is behind the wall clock. */
final class SourceMetrics {
    private volatile Tally tally = new Tally();
    private volatile long watermark = Long.MIN_VALUE;

    SourceMetrics(MetricGroup parent) {
        MetricGroup group = parent.addGroup("egoshift");
        group.gauge("read", () -> tally.read());
        group.gauge("used", () -> tally.used);
        group.gauge("filtered", () -> tally.filtered);
        group.gauge("late", () -> tally.late);
        group.gauge("rejected", () -> tally.rejected);
        group.gauge(
                "watermark_lag_seconds",
                () -> watermark == Long.MIN_VALUE ? Double.NaN : (System.currentTimeMillis() - watermark) / 1e3);
    }

    void update(Tally tally, long watermark) {
        this.tally = tally;
        this.watermark = watermark;
    }
}
