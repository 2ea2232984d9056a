package io.egoshift.formats.field;

import io.egoshift.core.InvalidInputException;
import io.egoshift.formats.Rejection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Which columns or fields hold the source, the target and the time: those that the user named, or else those with the
 * usual names.
 *
 * @param given names or positions from 1, or none
 * @param count 3, or 2 where no time is wanted
 * @param flag the flag that names them, for messages
 */
public record Columns(List<String> given, int count, String flag) {
    private static final List<String> ROLES = List.of("source", "target", "time");
    private static final List<Set<String>> USUAL = List.of(
            Set.of("source", "src", "from", "sender"),
            Set.of("target", "dst", "to", "recipient"),
            Set.of("time", "timestamp", "ts", "date"));
    /** These count only where no usual name is there. */
    private static final List<Set<String>> LESS_USUAL = List.of(
            Set.of("node1", "user1", "id1", "u", "i", "caller"),
            Set.of("node2", "user2", "id2", "v", "j", "callee", "tgt", "dest", "destination", "receiver"),
            Set.of("datetime", "eventtime", "eventdate", "createdat", "unixtime", "unixts", "epoch", "year", "t"));

    private static final Pattern PUNCTUATION = Pattern.compile("[\\s_@-]+");
    private static final Pattern ID_SUFFIX = Pattern.compile("(?<=.)(nodeid|node|id)$");
    private static final int NAMES_SHOWN = 12;

    public Columns {
        if (!given.isEmpty() && given.size() < count) {
            throw new InvalidInputException(
                    "%s names no time: give the source, the target and the time".formatted(flag));
        }
        given = given.isEmpty() ? given : given.subList(0, count);
    }

    /** Whether the user gave positions alone. */
    public boolean arePositions() {
        return !given.isEmpty() && given.stream().allMatch(Columns::isPosition);
    }

    /** The indexes that hold where there are no names: those given, or else the first ones. */
    public int[] positions() {
        return IntStream.range(0, count)
                .map(role -> given.isEmpty() ? role : Integer.parseInt(given.get(role)) - 1)
                .toArray();
    }

    /** Whether each column has at least one candidate among these names. */
    public boolean areAmong(List<String> names) {
        return IntStream.range(0, count)
                .allMatch(role -> !candidates(role, names).isEmpty());
    }

    /** The columns' indexes among the names. Refuses names that leave any doubt. */
    public int[] among(List<String> names) {
        int[] indexes = new int[count];
        for (int role = 0; role < count; role++) {
            List<Integer> found = candidates(role, names);
            if (found.isEmpty()) {
                String missing = given.isEmpty()
                        ? "none has a usual name for the " + ROLES.get(role)
                        : "none is " + Rejection.quote(given.get(role));
                throw new InvalidInputException(
                        "the columns are %s, and %s: %s".formatted(list(names), missing, advice()));
            }
            if (found.size() > 1) {
                throw new InvalidInputException("each of %s could be the %s: %s"
                        .formatted(list(found.stream().map(names::get).toList()), ROLES.get(role), advice()));
            }
            indexes[role] = found.get(0);
        }
        if (IntStream.of(indexes).distinct().count() < count) {
            throw new InvalidInputException("one column is named twice: " + advice());
        }
        return indexes;
    }

    public String advice() {
        return "say which to use with " + flag + (count == 2 ? " SOURCE,TARGET" : " SOURCE,TARGET,TIME");
    }

    private List<Integer> candidates(int role, List<String> names) {
        if (given.isEmpty()) {
            return matching(
                    names,
                    name -> USUAL.get(role).contains(plain(name)),
                    name -> LESS_USUAL.get(role).contains(plain(name)));
        }
        String wanted = given.get(role);
        if (isPosition(wanted)) {
            int index = Integer.parseInt(wanted) - 1;
            return index < names.size() ? List.of(index) : List.of();
        }
        return matching(names, wanted::equals, wanted::equalsIgnoreCase);
    }

    private static List<Integer> matching(List<String> names, Predicate<String> best, Predicate<String> otherwise) {
        Predicate<String> test = names.stream().anyMatch(best) ? best : otherwise;
        return IntStream.range(0, names.size())
                .filter(index -> test.test(names.get(index)))
                .boxed()
                .toList();
    }

    private static String plain(String name) {
        return ID_SUFFIX
                .matcher(PUNCTUATION.matcher(name.toLowerCase(Locale.ROOT)).replaceAll(""))
                .replaceFirst("");
    }

    private static boolean isPosition(String name) {
        return name.length() < 6 && name.chars().allMatch(c -> c >= '0' && c <= '9') && Integer.parseInt(name) > 0;
    }

    private static String list(List<String> names) {
        return names.stream()
                .limit(NAMES_SHOWN)
                .map(Rejection::quote)
                .collect(Collectors.joining(", ", "", names.size() > NAMES_SHOWN ? " and more" : ""));
    }
}
