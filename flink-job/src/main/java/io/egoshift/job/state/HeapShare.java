package io.egoshift.job.state;

import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;

/** Shares out the heap among the subtasks that may run in one process. */
public final class HeapShare {
    private HeapShare() {}

    /** One subtask's bytes, where all of an operator's subtasks here may use one part in so many of the heap. */
    public static long of(AbstractStreamOperator<?> operator, int parts) {
        int subtasks = operator.getRuntimeContext().getTaskInfo().getNumberOfParallelSubtasks();
        int slots = operator.getContainingTask()
                .getEnvironment()
                .getTaskManagerInfo()
                .getConfiguration()
                .get(TaskManagerOptions.NUM_TASK_SLOTS);
        return Runtime.getRuntime().maxMemory() / parts / Math.min(subtasks, slots);
    }
}
