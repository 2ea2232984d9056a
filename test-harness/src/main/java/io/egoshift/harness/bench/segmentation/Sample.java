package io.egoshift.harness.bench.segmentation;

import io.egoshift.formats.sequence.EgoSequence;
import io.egoshift.formats.sequence.SequenceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A published sequence, with the authors' number of segments and the least error known for that number. */
record Sample(Path file, String name, int k, double bestKnownError) {
    /** The sequences that a folder's index.csv lists. */
    static List<Sample> in(Path folder) throws IOException {
        return Files.readAllLines(folder.resolve("index.csv")).stream()
                .skip(1)
                .map(line -> line.split(",", -1))
                .map(cells -> new Sample(
                        folder.resolve(cells[0] + ".jsonl.gz"),
                        cells[0],
                        Integer.parseInt(cells[1]),
                        Double.parseDouble(cells[2])))
                .toList();
    }

    static Sample named(Path folder, String name) throws IOException {
        return in(folder).stream()
                .filter(sample -> sample.name.equals(name))
                .findAny()
                .orElseThrow();
    }

    EgoSequence.Numbered read() throws IOException {
        return SequenceFile.read(file.toString()).get(0).numbered();
    }
}
