package io.egoshift.harness.bench.pipeline;

import io.egoshift.settings.Settings;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;

/** Lists each window's triangles with Flink SQL: distinct edges first, then a windowed three-way self-join. */
final class SqlTriangles {
    private static final String DISTINCT_EDGES = """
            SELECT low, high, window_start, window_end
            FROM TABLE(TUMBLE(TABLE edges, DESCRIPTOR(ts), INTERVAL '7' DAY))
            GROUP BY low, high, window_start, window_end, window_time""";
    private static final String TRIANGLES = """
            SELECT ab.low AS a, ab.high AS b, bc.high AS c, ab.window_start
            FROM pairs ab
            JOIN pairs bc ON ab.high = bc.low AND ab.window_start = bc.window_start AND ab.window_end = bc.window_end
            JOIN pairs ac ON ab.low = ac.low AND bc.high = ac.high
                AND ab.window_start = ac.window_start AND ab.window_end = ac.window_end""";

    private SqlTriangles() {}

    static void define(StreamExecutionEnvironment flink, Settings settings) {
        flink.configure(new Configuration().set(PipelineOptions.AUTO_GENERATE_UIDS, true));
        StreamTableEnvironment sql = StreamTableEnvironment.create(flink);
        WatermarkStrategy<Tuple3<String, String, Long>> inOrder =
                WatermarkStrategy.<Tuple3<String, String, Long>>forMonotonousTimestamps()
                        .withTimestampAssigner((edge, stamp) -> edge.f2);
        sql.createTemporaryView(
                "edges",
                Baselines.edges(flink, settings, inOrder),
                Schema.newBuilder()
                        .columnByExpression("low", "LEAST(f0, f1)")
                        .columnByExpression("high", "GREATEST(f0, f1)")
                        .columnByMetadata("ts", DataTypes.TIMESTAMP(3), "rowtime")
                        .watermark("ts", "SOURCE_WATERMARK()")
                        .build());
        sql.createTemporaryView("pairs", sql.sqlQuery(DISTINCT_EDGES));
        sql.toDataStream(sql.sqlQuery(TRIANGLES)).sinkTo(new DiscardingSink<>());
    }
}
