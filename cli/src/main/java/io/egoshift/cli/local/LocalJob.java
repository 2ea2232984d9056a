package io.egoshift.cli.local;

import io.egoshift.formats.file.Watchlist;
import io.egoshift.job.EgoshiftJob;
import io.egoshift.job.source.Bounds;
import io.egoshift.settings.JobSettings;
import io.egoshift.settings.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.core.execution.CheckpointType;
import org.apache.flink.core.execution.RecoveryClaimMode;
import org.apache.flink.runtime.execution.ExecutionState;
import org.apache.flink.runtime.executiongraph.AccessExecutionGraph;
import org.apache.flink.runtime.executiongraph.AccessExecutionVertex;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.FileUtils;
import org.apache.flink.util.SerializedThrowable;
import org.jspecify.annotations.Nullable;

/** The job on a Flink cluster of its own, in this process and on loopback only. */
public final class LocalJob implements AutoCloseable {
    private static final String HOST = "127.0.0.1";
    private static final long CHECKPOINT_PATIENCE_SECONDS = 60;

    private final MiniCluster cluster;
    private final JobID id;
    private final CompletableFuture<Void> finished;

    /** Starts the job, with its checkpoints and working files in a folder. It runs for ever, unless given bounds. */
    public LocalJob(
            Settings settings, Watchlist watchlist, @Nullable Bounds bounds, Path folder, Optional<Path> checkpoint)
            throws Exception {
        int parallelism = JobSettings.localParallelism(settings);
        Path work = folder.resolve("work");
        FileUtils.deleteDirectory(work.toFile());
        Configuration configuration = EgoshiftJob.configuration(settings)
                .set(CoreOptions.DEFAULT_PARALLELISM, parallelism)
                .set(CoreOptions.TMP_DIRS, Files.createDirectories(work).toString())
                .set(
                        CheckpointingOptions.CHECKPOINTS_DIRECTORY,
                        "file://" + checkpointsIn(folder).toAbsolutePath())
                .set(TaskManagerOptions.MANAGED_MEMORY_SIZE, MemorySize.ofMebiBytes(256L * parallelism))
                .set(TaskManagerOptions.BIND_HOST, HOST)
                .set(JobManagerOptions.BIND_HOST, HOST)
                .set(RestOptions.BIND_ADDRESS, HOST)
                .set(RestOptions.BIND_PORT, "0");
        checkpoint.ifPresent(path -> configuration
                .set(StateRecoveryOptions.SAVEPOINT_PATH, "file://" + path.toAbsolutePath())
                .set(StateRecoveryOptions.RESTORE_MODE, RecoveryClaimMode.CLAIM));
        StreamExecutionEnvironment flink = new StreamExecutionEnvironment(configuration);
        EgoshiftJob.define(flink, settings, watchlist, bounds);
        JobGraph graph = flink.getStreamGraph().getJobGraph();
        id = graph.getJobID();
        cluster = new MiniCluster(new MiniClusterConfiguration.Builder()
                .setConfiguration(configuration)
                .setNumSlotsPerTaskManager(parallelism)
                .setCommonBindAddress(HOST)
                .build());
        cluster.start();
        cluster.submitJob(graph).get();
        finished = cluster.requestJobResult(id).thenAccept(result -> {
            Optional<SerializedThrowable> failure = result.getSerializedThrowable();
            if (failure.isPresent()) {
                throw new java.util.concurrent.CompletionException(
                        failure.get().deserializeError(getClass().getClassLoader()));
            }
        });
    }

    static Path checkpointsIn(Path folder) {
        return folder.resolve("checkpoints");
    }

    /** Completes when a bounded job ends, and fails when any job fails for good. */
    public CompletableFuture<Void> finished() {
        return finished;
    }

    /** Returns once every task has its state back and runs. */
    public void awaitRunning() throws ExecutionException, InterruptedException {
        while (!finished.isDone() && !allRunning(cluster.getExecutionGraph(id).get())) {
            Thread.sleep(50);
        }
        if (finished.isDone()) {
            finished.get();
        }
    }

    /** Takes a checkpoint now, and says whether it could. */
    public boolean checkpoint() throws InterruptedException {
        try {
            cluster.triggerCheckpoint(id, CheckpointType.CONFIGURED).get(CHECKPOINT_PATIENCE_SECONDS, TimeUnit.SECONDS);
            return true;
        } catch (ExecutionException | java.util.concurrent.TimeoutException failed) {
            return false;
        }
    }

    /** Stops without draining, so open windows stay open in the last checkpoint. */
    @Override
    public void close() throws Exception {
        cluster.close();
    }

    private static boolean allRunning(AccessExecutionGraph graph) {
        boolean any = false;
        for (AccessExecutionVertex task : graph.getAllExecutionVertices()) {
            if (task.getExecutionState() != ExecutionState.RUNNING) {
                return false;
            }
            any = true;
        }
        return any;
    }
}
