package io.egoshift.job.operator;

import static java.util.Objects.requireNonNull;

import io.egoshift.core.assembly.Caps;
import io.egoshift.core.graph.Node;
import io.egoshift.core.graph.Runs;
import io.egoshift.core.graph.Snapshot;
import io.egoshift.core.track.Alert;
import io.egoshift.core.track.EgoState;
import io.egoshift.core.track.Findings;
import io.egoshift.core.track.Lanes;
import io.egoshift.core.track.Segment;
import io.egoshift.core.track.Tracker;
import io.egoshift.formats.result.Records;
import io.egoshift.formats.wire.RecordCodec;
import io.egoshift.job.Block;
import io.egoshift.job.Keys;
import io.egoshift.job.Message;
import io.egoshift.job.state.EgoStore;
import io.egoshift.settings.DetectionSettings;
import io.egoshift.settings.EgoSettings;
import io.egoshift.settings.JobSettings;
import io.egoshift.settings.KafkaSettings;
import io.egoshift.settings.Settings;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.apache.flink.api.common.TaskInfo;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.InternalTimer;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * Merges each ego's fragments as a window closes, and runs the tracker over its sequence.
 *
 * <p>State: fragments until their window closes, with one timer per key group; and each ego's buffers, with one timer,
 * until it expires.
 */
@SuppressWarnings("NullAway.Init") // Flink calls open() before anything else.
public final class TrackOperator extends WindowedOperator<Message> implements Findings {
    private static final long serialVersionUID = 1L;
    /** The namespace of egos' timers. No window has this number. */
    private static final long EXPIRY = Long.MIN_VALUE;

    private transient Tracker tracker;
    private transient Caps caps;
    private transient EgoStore egos;
    private transient RecordCodec codec;
    private transient TrackMetrics meters;
    private transient String segmentsTopic;
    private transient String alertsTopic;
    /** The last window of a bounded input, kept under each key group's key. */
    private transient ValueState<Long> lastWindow;
    /** Until the input ends, the watermark passes a time only because there are later edges. */
    private transient long horizon;

    public TrackOperator(Settings settings) {
        super(settings);
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        meters = new TrackMetrics(getMetricGroup(), context);
    }

    @Override
    public void open() throws Exception {
        super.open();
        tracker = DetectionSettings.tracker(settings);
        caps = EgoSettings.caps(settings);
        egos = new EgoStore(this, Lanes.of(windows), pool);
        codec = new RecordCodec(settings);
        segmentsTopic = settings.get(KafkaSettings.SEGMENTS_TOPIC);
        alertsTopic = settings.get(KafkaSettings.ALERTS_TOPIC);
        lastWindow = getKeyedStateStore().getState(new ValueStateDescriptor<>("last-window", LongSerializer.INSTANCE));
        horizon = Long.MAX_VALUE;
    }

    @Override
    public void processElement(StreamRecord<Block> element) throws Exception {
        Block block = element.getValue();
        if (block.bytes().length == 0) {
            lastWindow.update(Math.max(block.last(), storedLastWindow()));
            return;
        }
        if (pending.add(block.key(), block.last(), block.bytes())) {
            closeOnTime(block.key(), block.last());
        }
    }

    @Override
    public void processWatermark(Watermark mark) throws Exception {
        if (mark.equals(Watermark.MAX_WATERMARK)) {
            setCurrentKey(Keys.ofGroups().get(firstKeyGroup()));
            horizon = storedLastWindow();
        }
        super.processWatermark(mark);
    }

    @Override
    public void onEventTime(InternalTimer<String, Long> timer) throws Exception {
        if (timer.getNamespace() == EXPIRY) {
            endIfSilent(new Node(timer.getKey()), timer.getTimestamp());
        } else {
            closeWindows(timer.getKey(), timer.getNamespace());
        }
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        super.snapshotState(context);
        egos.save();
        meters.save();
    }

    @Override
    public void segment(Segment segment) {
        output.collect(new StreamRecord<>(
                new Message(segmentsTopic, segment.ego().id(), codec.encode(segmentsTopic, Records.of(segment)))));
    }

    @Override
    public void alert(Alert alert) {
        meters.alerted();
        output.collect(new StreamRecord<>(
                new Message(alertsTopic, alert.ego().id(), codec.encode(alertsTopic, Records.of(alert)))));
    }

    /** Closes a window, and with it those that follow and are due too. */
    private void closeWindows(String group, long first) throws Exception {
        Runs runs = new Runs();
        long window = first;
        while (window < first + Runs.MOST_WINDOWS
                && windows.end(window) <= timers.currentWatermark()
                && take(group, window, runs)) {
            window++;
        }
        long start = System.nanoTime();
        for (int ego = 0; ego < runs.size(); ego++) {
            track(runs.ego(ego), runs.run(ego));
        }
        meters.segmentedSince(start);
    }

    /** Moves a window's snapshots out of state, and says whether it had any. */
    private boolean take(String group, long window, Runs snapshots) throws Exception {
        Runs fragments = new Runs();
        for (byte[] block : pending.read(group, window)) {
            Fragments.read(block, pool, fragments::add);
        }
        if (fragments.size() == 0) {
            return false;
        }
        pending.remove(group, window);
        timers.deleteEventTimeTimer(window, windows.end(window));
        for (int ego = 0; ego < fragments.size(); ego++) {
            snapshots.add(fragments.ego(ego), caps.merge(fragments.run(ego)));
        }
        return true;
    }

    private void track(Node ego, List<Snapshot> run) throws Exception {
        EgoState known = egos.find(ego);
        EgoState state = known;
        for (Snapshot snapshot : run) {
            state = tracker.accept(state, ego, snapshot, this);
            meters.took(snapshot);
        }
        if (known != null && state != known) {
            // It expired before its timer's turn, and the new state must not find the old one's buffers.
            egos.forget(ego);
        }
        egos.keep(requireNonNull(state), run);
        if (known == null) {
            meters.egoBegan();
            checkAtExpiry(state);
        }
    }

    /** An ego's timer is not moved on each snapshot: when it fires too early, it is set again. */
    private void endIfSilent(Node ego, long now) throws Exception {
        EgoState state = requireNonNull(egos.find(ego));
        if (expiryTime(state) > now) {
            checkAtExpiry(state);
        } else {
            tracker.end(state, horizon, this);
            egos.forget(ego);
            meters.egoEnded();
        }
    }

    private void checkAtExpiry(EgoState state) {
        setCurrentKey(state.ego().id());
        timers.registerEventTimeTimer(EXPIRY, expiryTime(state));
    }

    private long expiryTime(EgoState state) {
        return windows.end(tracker.lastWindowBeforeExpiry(state)) + 1;
    }

    private long storedLastWindow() throws IOException {
        return Objects.requireNonNullElse(lastWindow.value(), Long.MIN_VALUE);
    }

    private int firstKeyGroup() {
        TaskInfo task = getRuntimeContext().getTaskInfo();
        return KeyGroupRangeAssignment.computeKeyGroupRangeForOperatorIndex(
                        JobSettings.MAX_PARALLELISM, task.getNumberOfParallelSubtasks(), task.getIndexOfThisSubtask())
                .getStartKeyGroup();
    }
}
