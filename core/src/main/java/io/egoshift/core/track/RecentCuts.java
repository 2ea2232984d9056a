package io.egoshift.core.track;

import io.egoshift.core.graph.Node;
import io.egoshift.core.graph.Snapshot;
import io.egoshift.core.median.Median;
import io.egoshift.core.median.SetSequence;
import io.egoshift.core.score.CircleScore;
import io.egoshift.core.score.History;
import io.egoshift.core.segment.SegmentCost;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The scored cuts of one buffer that are recent enough not to have been ruled out. */
final class RecentCuts {
    static final int SHORTEST_SEGMENT = 3;
    private static final int FEWEST_AFTER = 2;
    /** Undoes most of the score's preference for changes that have lasted, which would place boundaries early. */
    private static final double AGE_BIAS = 0.625;
    /** Turns strengths into odds: a cut that is 5% stronger is twice as likely. */
    private static final double SHARPNESS = 15;

    private static final double NEARLY = 0.97;

    private final Buffer buffer;
    private final Median median;
    private final History history;
    private final int first;
    private final double[] scores;

    /**
     * A cut in one lane's buffer.
     *
     * @param index the number of snapshots before it
     * @param strength its score, in a form that compares fairly between older and newer cuts
     */
    record Cut(Buffer buffer, int index, double strength) {
        long window() {
            return buffer.history().get(index).window();
        }
    }

    RecentCuts(Buffer buffer, TrackerRules rules) {
        this.buffer = buffer;
        median = rules.median();
        first = Math.max(SHORTEST_SEGMENT, buffer.size() - CircleScore.SETTLED - rules.period() + 1);
        int last = buffer.size() - FEWEST_AFTER;
        history = first > last ? buffer.history() : buffer.history().comparable();
        scores = first > last ? new double[0] : rules.score().ofCuts(history, first, last);
    }

    boolean isEmpty() {
        return scores.length == 0;
    }

    double bestScore() {
        return scores[highest(scores)];
    }

    /** The snapshots as they were scored. */
    List<Snapshot> snapshots() {
        return history.range(0, history.size());
    }

    Stream<Cut> all() {
        return IntStream.range(first, first + scores.length).mapToObj(this::cut);
    }

    /**
     * Places a boundary: the cut of least Jaccard error, among those most likely to be within one snapshot of the
     * change. The error alone is a poor guide where snapshots share few edges, since every median is then nearly as bad.
     *
     * @return nothing while the new segment would be too short
     */
    Optional<Cut> place(Node ego) {
        double[] odds = all().mapToDouble(cut -> StrictMath.pow(cut.strength(), SHARPNESS))
                .toArray();
        if (!leavesASegment(first + highest(odds))) {
            return Optional.empty();
        }
        double[] near = new double[odds.length];
        Arrays.setAll(
                near,
                i -> Arrays.stream(odds, Math.max(i - 1, 0), Math.min(i + 2, odds.length))
                        .sum());
        int low = highest(near);
        int high = low;
        double enough = NEARLY * near[low];
        while (low > 0 && near[low - 1] >= enough) {
            low--;
        }
        while (high + 1 < near.length && near[high + 1] >= enough) {
            high++;
        }
        int index = low == high ? first + low : leastError(ego, first + low, first + high);
        return leavesASegment(index) ? Optional.of(cut(index)) : Optional.empty();
    }

    private int leastError(Node ego, int firstCut, int lastCut) {
        SetSequence sets = new EdgeSets(ego, snapshots()).sets();
        SegmentCost cost = (from, to) -> median.of(sets, from, to).error();
        return cost.bestCut(0, history.size(), firstCut, lastCut);
    }

    private Cut cut(int index) {
        int age = Math.min(history.size() - index, CircleScore.SETTLED);
        return new Cut(buffer, index, scores[index - first] / StrictMath.pow(age, AGE_BIAS));
    }

    private boolean leavesASegment(int index) {
        return history.size() - index >= SHORTEST_SEGMENT;
    }

    private static int highest(double[] values) {
        int highest = 0;
        for (int i = 1; i < values.length; i++) {
            highest = values[i] > values[highest] ? i : highest;
        }
        return highest;
    }
}
