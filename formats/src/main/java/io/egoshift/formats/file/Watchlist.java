package io.egoshift.formats.file;

import io.egoshift.core.InvalidInputException;
import io.egoshift.core.graph.Node;
import io.egoshift.settings.EgoSettings;
import io.egoshift.settings.Settings;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Which nodes are egos. It holds the ids themselves, so that it travels with a Flink job. */
public final class Watchlist implements Predicate<Node>, Serializable {
    private static final long serialVersionUID = 1L;
    private static final Pattern TRAILING_SEPARATORS = Pattern.compile("(?<![,;\\s])[,;\\s]++$");

    /** Empty stands for every node. */
    private final Set<String> ids;

    public Watchlist(Collection<String> ids) {
        this.ids = new HashSet<>(ids);
    }

    public static Watchlist of(Settings settings) throws IOException {
        Optional<Path> file = settings.find(EgoSettings.WATCHLIST);
        if (file.isEmpty()) {
            return new Watchlist(List.of());
        }
        try (BufferedReader in = Inputs.text(file.get().toString())) {
            List<String> ids = in.lines()
                    .flatMap(Watchlist::readings)
                    .filter(id -> !id.isEmpty())
                    .toList();
            if (ids.isEmpty()) {
                throw new InvalidInputException("watchlist %s names no ego: write one id a line".formatted(file.get()));
            }
            return new Watchlist(ids);
        }
    }

    /** The line as it stands and, since a spreadsheet may have saved it, its one cell. Ids may hold commas and quotes. */
    private static Stream<String> readings(String line) {
        String id = line.strip();
        String cell = TRAILING_SEPARATORS.matcher(id).replaceFirst("");
        boolean quoted = cell.length() > 1 && cell.startsWith("\"") && cell.endsWith("\"");
        return cell.isEmpty()
                ? Stream.of()
                : Stream.of(
                        id,
                        quoted
                                ? cell.substring(1, cell.length() - 1)
                                        .replace("\"\"", "\"")
                                        .strip()
                                : cell);
    }

    @Override
    public boolean test(Node node) {
        return ids.isEmpty() || ids.contains(node.id());
    }
}
