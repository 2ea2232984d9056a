package io.egoshift.harness.bench.segmentation;

import io.egoshift.core.median.ReweightedMedian;
import io.egoshift.core.median.SetSequence;
import io.egoshift.core.segment.Search;
import io.egoshift.core.segment.Segmentation;
import io.egoshift.core.segment.Segmenter;
import io.egoshift.formats.sequence.EgoSequence;
import io.egoshift.settings.MedianSettings;
import io.egoshift.settings.Settings;
import io.egoshift.solver.MilpMedian;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Each operation goes from sets of edge numbers to finished summaries, so it includes finding the classes. */
@State(Scope.Thread)
public class SegmentationBenchmark {
    private static final int MILP_SNAPSHOTS = 15;

    /** How the sequence is lengthened. Its k grows alike. */
    public enum Repeat {
        ONCE,
        TEN_TIMES_WITH_NEW_EDGES,
        TEN_TIMES_WITH_THE_SAME_EDGES
    }

    @Param("sequences")
    public String folder = "";

    @Param("dblp-1")
    public String name = "";

    @Param("POLISHED")
    public Search search = Search.POLISHED;

    @Param("reweighted")
    public String median = "";

    @Param("ONCE")
    public Repeat repeat = Repeat.ONCE;

    private Segmenter segmenter = new Segmenter(Search.POLISHED, new ReweightedMedian());
    private int[][] sets = {};
    private int universe;
    private int k;

    @Setup
    public void read() throws IOException {
        Sample sample = Sample.named(Path.of(folder), name);
        EgoSequence.Numbered one = sample.read();
        int copies = repeat == Repeat.ONCE ? 1 : 10;
        int shift = repeat == Repeat.TEN_TIMES_WITH_NEW_EDGES ? one.edges().size() : 0;
        sets = IntStream.range(0, copies)
                .boxed()
                .flatMap(copy -> Stream.of(one.sets())
                        .map(set -> Arrays.stream(set)
                                .map(edge -> copy * shift + edge)
                                .toArray()))
                .toArray(int[][]::new);
        universe = (copies - 1) * shift + one.edges().size();
        k = copies * sample.k();
        segmenter = new Segmenter(search, MedianSettings.median(new Settings(Map.of("median", median))));
    }

    @Benchmark
    public Segmentation segment() {
        return segmenter.segment(new SetSequence(universe, sets), k);
    }

    @Benchmark
    public MilpMedian.Solution prove() {
        MilpMedian.Solution solution =
                new MilpMedian(Duration.ofMinutes(1)).solve(new SetSequence(universe, sets), 0, MILP_SNAPSHOTS);
        if (!solution.proved()) {
            throw new IllegalStateException("The median was not proved");
        }
        return solution;
    }
}
