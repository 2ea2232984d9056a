package io.egoshift.job.operator;

import io.egoshift.core.window.Windows;
import io.egoshift.formats.NodePool;
import io.egoshift.job.Block;
import io.egoshift.job.state.HeapShare;
import io.egoshift.job.state.Packer;
import io.egoshift.job.state.PendingBytes;
import io.egoshift.settings.EgoSettings;
import io.egoshift.settings.Settings;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.InternalTimer;
import org.apache.flink.streaming.api.operators.InternalTimerService;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.operators.Triggerable;

/** An operator that holds blocks until their windows close. A timer's namespace is its window. */
@SuppressWarnings("NullAway.Init") // Flink calls open() before anything else.
abstract class WindowedOperator<T> extends AbstractStreamOperator<T>
        implements OneInputStreamOperator<Block, T>, Triggerable<String, Long> {
    private static final long serialVersionUID = 1L;

    final Settings settings;
    transient Windows windows;
    transient PendingBytes pending;
    transient InternalTimerService<Long> timers;
    transient NodePool pool;
    transient Packer packer;

    WindowedOperator(Settings settings) {
        this.settings = settings;
    }

    @Override
    public void open() throws Exception {
        windows = EgoSettings.windows(settings);
        pending = new PendingBytes(this, "pending");
        timers = getInternalTimerService("windows", LongSerializer.INSTANCE, this);
        pool = new NodePool(HeapShare.of(this, 16));
        packer = new Packer();
    }

    final void closeOnTime(String key, long window) {
        setCurrentKey(key);
        timers.registerEventTimeTimer(window, windows.end(window));
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        super.snapshotState(context);
        pending.save();
    }

    @Override
    public final void onProcessingTime(InternalTimer<String, Long> timer) {
        throw new IllegalStateException("results never depend on the wall clock");
    }
}
