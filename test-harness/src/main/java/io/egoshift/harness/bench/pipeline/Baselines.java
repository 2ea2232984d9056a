package io.egoshift.harness.bench.pipeline;

import io.egoshift.settings.KafkaSettings;
import io.egoshift.settings.Settings;
import java.io.IOException;
import java.util.Objects;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichFlatMapFunction;
import org.apache.flink.api.common.serialization.AbstractDeserializationSchema;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.connector.kafka.source.enumerator.initializer.OffsetsInitializer;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/** The jobs that egoshift is measured against, as one would write them with Flink's stock parts. */
final class Baselines {
    private static final TypeInformation<Tuple3<String, String, Long>> EDGE =
            Types.TUPLE(Types.STRING, Types.STRING, Types.LONG);

    private Baselines() {}

    /** Decodes, shuffles by key and discards. */
    static void floor(StreamExecutionEnvironment flink, Settings settings) {
        edges(flink, settings, WatermarkStrategy.noWatermarks())
                .keyBy(edge -> edge.f0, Types.STRING)
                .sinkTo(new DiscardingSink<>())
                .uid("discard");
    }

    /** One update of a RocksDB map for each endpoint, with no triangles and no segmentation. */
    static void textbook(StreamExecutionEnvironment flink, Settings settings) {
        FlatMapFunction<Tuple3<String, String, Long>, Tuple3<String, String, Long>> bothWays = (edge, out) -> {
            out.collect(edge);
            out.collect(Tuple3.of(edge.f1, edge.f0, edge.f2));
        };
        edges(flink, settings, WatermarkStrategy.noWatermarks())
                .flatMap(bothWays, EDGE)
                .uid("both-ways")
                .keyBy(edge -> edge.f0, Types.STRING)
                .flatMap(new CountAlters(), Types.LONG)
                .uid("count")
                .sinkTo(new DiscardingSink<>())
                .uid("discard");
    }

    static DataStream<Tuple3<String, String, Long>> edges(
            StreamExecutionEnvironment flink,
            Settings settings,
            WatermarkStrategy<Tuple3<String, String, Long>> watermarks) {
        KafkaSource<Tuple3<String, String, Long>> source = KafkaSource.<Tuple3<String, String, Long>>builder()
                .setBootstrapServers(settings.get(KafkaSettings.BOOTSTRAP_SERVERS))
                .setTopics(settings.get(KafkaSettings.EDGES_TOPIC))
                .setBounded(OffsetsInitializer.latest())
                .setValueOnlyDeserializer(new Decode())
                .build();
        return flink.fromSource(source, watermarks, "edges").uid("edges");
    }

    private static final class Decode extends AbstractDeserializationSchema<Tuple3<String, String, Long>> {
        private static final long serialVersionUID = 1L;
        private static final int HEADER_BYTES = 10;

        private transient @Nullable BinaryDecoder decoder;

        Decode() {
            super(EDGE);
        }

        @Override
        public Tuple3<String, String, Long> deserialize(byte[] value) throws IOException {
            decoder = DecoderFactory.get().binaryDecoder(value, HEADER_BYTES, value.length - HEADER_BYTES, decoder);
            return Tuple3.of(decoder.readString(), decoder.readString(), decoder.readLong());
        }
    }

    @SuppressWarnings("NullAway.Init") // Flink calls open() before anything else.
    private static final class CountAlters extends RichFlatMapFunction<Tuple3<String, String, Long>, Long> {
        private static final long serialVersionUID = 1L;

        private transient MapState<String, Long> counts;

        @Override
        public void open(OpenContext context) {
            counts = getRuntimeContext().getMapState(new MapStateDescriptor<>("alters", Types.STRING, Types.LONG));
        }

        @Override
        public void flatMap(Tuple3<String, String, Long> edge, Collector<Long> out) throws Exception {
            counts.put(edge.f1, Objects.requireNonNullElse(counts.get(edge.f1), 0L) + 1);
        }
    }
}
