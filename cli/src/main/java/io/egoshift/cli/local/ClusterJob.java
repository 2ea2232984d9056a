package io.egoshift.cli.local;

import io.egoshift.formats.file.Watchlist;
import io.egoshift.job.EgoshiftJob;
import io.egoshift.job.source.Bounds;
import io.egoshift.settings.Settings;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.DeploymentOptions;
import org.apache.flink.configuration.ExternalizedCheckpointRetention;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.ExceptionUtils;

/** A bounded job on the user's own Flink cluster, which decides where its checkpoints go. */
final class ClusterJob implements RunningJob {
    private static final int CONNECT_RETRIES = 2;

    private final JobClient job;
    private final CompletableFuture<?> finished;

    ClusterJob(URI cluster, Settings settings, Watchlist watchlist, Bounds bounds) throws Exception {
        Path jar = Path.of(ClusterJob.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toURI())
                .resolveSibling("egoshift-job.jar");
        Configuration configuration = EgoshiftJob.configuration(settings, new Configuration())
                .set(PipelineOptions.NAME, "egoshift backtest")
                .set(
                        CheckpointingOptions.EXTERNALIZED_CHECKPOINT_RETENTION,
                        ExternalizedCheckpointRetention.NO_EXTERNALIZED_CHECKPOINTS)
                .set(DeploymentOptions.TARGET, "remote")
                .set(PipelineOptions.JARS, List.of(jar.toUri().toString()))
                .set(RestOptions.ADDRESS, cluster.getHost())
                .set(RestOptions.PORT, cluster.getPort())
                .set(RestOptions.RETRY_MAX_ATTEMPTS, CONNECT_RETRIES);
        StreamExecutionEnvironment flink = new StreamExecutionEnvironment(configuration);
        EgoshiftJob.define(flink, settings, watchlist, bounds);
        try {
            job = flink.executeAsync();
        } catch (Exception fault) {
            if (ExceptionUtils.findThrowable(fault, java.net.ConnectException.class)
                    .isPresent()) {
                throw new IOException(
                        "no Flink cluster answers at %s: check flink-cluster".formatted(cluster.getAuthority()), fault);
            }
            throw fault;
        }
        finished = job.getJobExecutionResult();
    }

    @Override
    public CompletableFuture<?> finished() {
        return finished;
    }

    @Override
    public void close() throws Exception {
        if (!finished.isDone()) {
            job.cancel().get();
        }
    }
}
