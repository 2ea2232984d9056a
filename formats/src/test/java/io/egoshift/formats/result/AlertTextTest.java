package io.egoshift.formats.result;

import static org.assertj.core.api.Assertions.assertThat;

import io.egoshift.avro.AlertRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AlertTextTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a b c       | t u v w x y z      | a circle of 7 arrived (t, u, v, ...); a circle of 3 left (a, b, c); nobody stayed
            a, b        | a, x, y            | 2 arrived (x, y); 1 left (b); 1 stayed
            a           | a, s t u v, w x y, z | circles of 4 and 3 arrived (s, t, u, ...) with 1 other; 1 stayed
            a b c, d    | d                  | a circle of 3 left (a, b, c); 1 stayed
            a b c, d e f | a b d, c e f      | the same 6 regrouped, with 4 ties gained and 4 lost (a now with d)
            a b, c d    | a b c d, x         | the same 4 drew together, with 4 new ties (a now with c); 1 arrived (x)
            a b, c      | a, b, c            | the same 3 drew apart, with 1 tie lost (a no longer with b)
            """)
    void saysWhatChanged(String before, String after, String words) {
        AlertRecord alert =
                new Days("ann").repeat(5, before).boundary().repeat(2, after).alert();
        assertThat(AlertText.of(alert)).isEqualTo("1970-01-01  ann changed circle (score 2.0): " + words);
    }

    @Test
    void anIdCannotBreakOrColourALineOfText() {
        assertThat(AlertText.name("a\nb\u001b[31m\u202ec")).isEqualTo("a\ufffdb\ufffd[31m\ufffdc");
    }
}
