package io.egoshift.formats.result;

import static org.assertj.core.api.Assertions.assertThat;

import io.egoshift.avro.SegmentRecord;
import io.egoshift.core.graph.Cutoffs;
import io.egoshift.core.graph.Node;
import io.egoshift.core.graph.Snapshot;
import io.egoshift.core.median.ReweightedMedian;
import io.egoshift.core.track.Segment;
import io.egoshift.formats.EdgeRules;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecordsTest {
    private static final int KAFKA_LIMIT = 1 << 20;

    @ParameterizedTest
    @ValueSource(strings = {"x", "\u0001"})
    void aHubWithTheLongestIdsFitsKafkasLimitInAvroAndJson(String filler) throws IOException {
        Node ego = new Node(filler.repeat(EdgeRules.LONGEST_ID_BYTES));
        Node[] alters = IntStream.range(1000, 3000)
                .mapToObj(i -> new Node(filler.repeat(EdgeRules.LONGEST_ID_BYTES - 4) + i))
                .sorted()
                .toArray(Node[]::new);
        Snapshot snapshot = new Snapshot(0, alters, new int[0], alters.length, Cutoffs.NONE);
        SegmentRecord record = Records.of(
                new Segment(ego, 1, 0, 1, Segment.Status.FLUSHED, 1, List.of(snapshot), new ReweightedMedian()));

        ByteArrayOutputStream json = new ByteArrayOutputStream();
        try (JsonLines out = new JsonLines(json)) {
            out.write(record);
        }
        assertThat(record.getTruncated()).isTrue();
        assertThat(record.getSummaryEdges()).isEqualTo(2000);
        assertThat(json.size()).isBetween(KAFKA_LIMIT / 2, KAFKA_LIMIT - 2 * EdgeRules.LONGEST_ID_BYTES);
        assertThat(record.toByteBuffer().remaining()).isLessThan(json.size());
    }

    @Test
    void anIdCannotBreakOrColourALineOfText() {
        assertThat(AlertText.name("a\nb\u001b[31m\u202ec")).isEqualTo("a\ufffdb\ufffd[31m\ufffdc");
    }
}
