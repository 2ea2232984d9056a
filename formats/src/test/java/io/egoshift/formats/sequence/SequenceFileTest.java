package io.egoshift.formats.sequence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.egoshift.core.InvalidInputException;
import io.egoshift.core.assembly.Caps;
import io.egoshift.core.graph.Node;
import io.egoshift.core.graph.Pair;
import io.egoshift.core.graph.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SequenceFileTest {
    private static final Caps CAPS = new Caps(100, 100);

    @TempDir
    Path folder;

    /** Single quotes stand for double ones. */
    private List<EgoSequence> read(String text) throws IOException {
        return SequenceFile.read(Files.writeString(folder.resolve("snapshots.jsonl"), text.replace('\'', '"'))
                .toString());
    }

    @Test
    void groupsByEgoInTheOrderOfTheFile() throws IOException {
        List<EgoSequence> egos = read(
                "{'ego':'z','edges':[]}\n{'ego':'a','edges':[['a','b']]}\n{'edges':[['z','b']],'more':{'ego':[1]},'ego':'z'}\n");
        assertThat(egos).extracting(EgoSequence::ego).containsExactly("z", "a");
        assertThat(egos.get(0).numbered().sets()).isDeepEqualTo(new int[][] {{}, {0}});
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'ego':'1','edges':[['1','2'],['1','3'],['2','3']]}",
                "{'ego':'1','edges':[['1','2'],[' 1','3'],['2 ','3']]}",
                "{'ego':'1','edges':[['3','2'],['3','1'],['2','1'],['1','2'],['2','2']]}\r\n\r\n",
                "\ufeff[{'ego': 1,\n 'edges': [[1, 2], [1, 3], [2, 3]]}]"
            })
    void ignoresOrderDirectionRepeatsLoopsAndLayout(String text) throws IOException {
        EgoSequence.Numbered numbered = read(text).get(0).numbered();
        assertThat(numbered.edges()).containsExactly(new Pair("1", "2"), new Pair("1", "3"), new Pair("2", "3"));
        assertThat(numbered.sets()).isDeepEqualTo(new int[][] {{0, 1, 2}});
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "``|holds no snapshots",
                "a,b,1|line 1: this is not a snapshot",
                "{'ego':'a'}|has no 'edges'",
                "{'ego':null,'edges':[]}|an id is a string or a whole number",
                "{'ego':'a','edges':[['a']]}|array of pairs",
                "{'ego':'a','edges':[['a','b','c']]}|array of pairs",
                "{'ego':'a','edges':[]}{'ego':'a','edges':[['a',|cut short"
            })
    void namesWhatIsWrong(String text, String message) {
        assertThatThrownBy(() -> read(text))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void evidenceLeavesOutEmptyAndOverlappingWindows() throws IOException {
        String row = "{'ego':'e','start':'2024-01-0%sT00:00:00Z','end':'2024-01-0%sT00:00:00Z','edges':[%s]}";
        String text = row.formatted(1, 3, "['e','a']")
                + row.formatted(2, 4, "['e','b']")
                + row.formatted(3, 5, "")
                + row.formatted(4, 6, "['e','d']");
        assertThat(read(text).get(0).independentSnapshots(CAPS))
                .extracting(snapshot -> snapshot.alter(0).id())
                .containsExactly("a", "d");
    }

    @Test
    void evidenceHoldsTheTiesAndIsCapped() throws IOException {
        EgoSequence ego = read("{'ego':'e','edges':[['e','a'],['e','b'],['e','c'],['a','c']]}")
                .get(0);
        assertThat(ego.independentSnapshots(CAPS).get(0).edges(new Node("e")))
                .containsExactlyInAnyOrderElementsOf(ego.numbered().edges());
        Snapshot capped = ego.independentSnapshots(new Caps(1, 100)).get(0);
        assertThat(capped.alterCount()).isEqualTo(1);
        assertThat(capped.isCapped()).isTrue();
    }
}
