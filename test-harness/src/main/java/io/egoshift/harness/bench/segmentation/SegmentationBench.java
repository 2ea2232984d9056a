package io.egoshift.harness.bench.segmentation;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egoshift.core.median.ReweightedMedian;
import io.egoshift.core.segment.Search;
import io.egoshift.core.segment.Segmenter;
import io.egoshift.harness.bench.Bench;
import io.egoshift.harness.bench.segmentation.SegmentationBenchmark.Repeat;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs {@link SegmentationBenchmark}, and prints each time beside its reference. */
public final class SegmentationBench {
    private static final String BASELINE = "test-harness/baselines/ruptures_cosine.py";

    private final Path folder;
    private final PrintStream out;

    private SegmentationBench(Path folder, PrintStream out) {
        this.folder = folder;
        this.out = out;
    }

    /** Prints every table. Run it from the project's root, with {@code PYTHON} naming a Python that has ruptures. */
    public static void run(Path sequences, PrintStream out) throws Exception {
        SegmentationBench bench = new SegmentationBench(sequences.toAbsolutePath(), out);
        bench.againstRuptures();
        bench.againstThePaper();
        bench.longRuns();
        bench.scaling();
    }

    private void againstRuptures() throws Exception {
        List<Sample> samples = Sample.in(folder);
        List<Double> ruptures = rupturesMillis(samples);
        row("%-10s %12s %12s %8s %20s", "Default", "egoshift ms", "ruptures ms", "ratio", "error / best known");
        for (int i = 0; i < samples.size(); i++) {
            Sample sample = samples.get(i);
            double millis = millis("segment", sample.name(), Search.POLISHED, "reweighted", Repeat.ONCE);
            double error = new Segmenter(Search.POLISHED, new ReweightedMedian())
                    .segment(sample.read().sequence(), sample.k())
                    .error();
            double reference = ruptures.isEmpty() ? Double.NaN : ruptures.get(i);
            row(
                    "%-10s %12.2f %12.2f %7.1fx %20.4f",
                    sample.name(), millis, reference, reference / millis, error / sample.bestKnownError());
        }
    }

    private void againstThePaper() throws Exception {
        row("%-22s %10s %12s %16s", "The five DBLP ones", "mean ms", "slowest ms", "the paper's mean");
        paperRow(Search.TOP_DOWN, "greedy-ub", "3,302 s");
        paperRow(Search.EXACT, "greedy-ub", "10,101 s");
        paperRow(Search.TOP_DOWN, "exact-ub", "593,514 s");
        paperRow(Search.EXACT, "exact-ub", "over 48 h");
    }

    private void paperRow(Search search, String median, String published) throws RunnerException {
        DoubleSummaryStatistics times = new DoubleSummaryStatistics();
        for (int number = 1; number <= 5; number++) {
            times.accept(millis("segment", "dblp-" + number, search, median, Repeat.ONCE));
        }
        row(
                "%-22s %10.1f %12.1f %16s",
                search.name().toLowerCase(Locale.ROOT).replace('_', '-') + ", " + median,
                times.getAverage(),
                times.getMax(),
                published);
    }

    private void longRuns() throws RunnerException {
        row(
                "%-44s %8.2f s",
                "exact, reweighted, se-5", millis("segment", "se-5", Search.EXACT, "reweighted", Repeat.ONCE) / 1000);
        row(
                "%-44s %8.2f s",
                "milp proof, the first 15 snapshots of dblp-1",
                millis("prove", "dblp-1", Search.EXACT, "reweighted", Repeat.ONCE) / 1000);
    }

    private void scaling() throws RunnerException {
        row("%-10s %10s %22s %22s", "Scaling", "once ms", "10x with new edges", "10x with the same");
        for (String name : List.of("dblp-1", "dblp-5", "fb-1", "se-5")) {
            double once = millis("segment", name, Search.POLISHED, "reweighted", Repeat.ONCE);
            double fresh = millis("segment", name, Search.POLISHED, "reweighted", Repeat.TEN_TIMES_WITH_NEW_EDGES);
            double same = millis("segment", name, Search.POLISHED, "reweighted", Repeat.TEN_TIMES_WITH_THE_SAME_EDGES);
            row("%-10s %10.2f %21.1fx %21.1fx", name, once, fresh / once, same / once);
        }
    }

    private double millis(String method, String name, Search search, String median, Repeat repeat)
            throws RunnerException {
        return new Runner(new OptionsBuilder()
                        .include(SegmentationBenchmark.class.getName() + "." + method)
                        .param("folder", folder.toString())
                        .param("name", name)
                        .param("search", search.name())
                        .param("median", median)
                        .param("repeat", repeat.name())
                        .mode(Mode.AverageTime)
                        .timeUnit(TimeUnit.MILLISECONDS)
                        .warmupIterations(1)
                        .warmupTime(TimeValue.milliseconds(search == Search.POLISHED ? 2500 : 1200))
                        .measurementIterations(2)
                        .measurementTime(TimeValue.milliseconds(300))
                        .forks(1)
                        .threads(1)
                        // A heap that still grows would put its page faults among the measurements.
                        .jvmArgs("-XX:+UseParallelGC", "-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch")
                        .shouldFailOnError(true)
                        .verbosity(VerboseMode.SILENT)
                        .build())
                .runSingle()
                .getPrimaryResult()
                .getScore();
    }

    /** Empty if ruptures could not be run. */
    private List<Double> rupturesMillis(List<Sample> samples) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(Bench.PYTHON, BASELINE));
        samples.forEach(sample -> command.addAll(List.of(sample.file().toString(), String.valueOf(sample.k()))));
        Process python = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        List<Double> millis =
                python.inputReader(UTF_8).lines().map(Double::valueOf).toList();
        if (python.waitFor() != 0) {
            out.println("ruptures did not run: set PYTHON to a Python that has it.");
            return List.of();
        }
        return millis;
    }

    @SuppressWarnings("AnnotateFormatMethod") // That annotation is not on the class path.
    private void row(String format, Object... cells) {
        out.println(String.format(Locale.ROOT, format, cells));
    }
}
