package io.egoshift.harness.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** What one process took, start-up included, and what it printed. */
public record Usage(double wallSeconds, double cpuSeconds, String output) {
    private static final Pattern MINUTES_AND_SECONDS = Pattern.compile("(\\d+)m([\\d.]+)s");

    /** Runs a command that must succeed. Its standard output is kept only if asked for. */
    public static Usage of(List<String> command, boolean keepOutput) throws IOException, InterruptedException {
        // The shell's "times" ends with the user and system time of its children.
        List<String> timed =
                new ArrayList<>(List.of("sh", "-c", "\"$@\" " + (keepOutput ? "" : ">/dev/null") + " && times", "sh"));
        timed.addAll(command);
        long start = System.nanoTime();
        Process process = new ProcessBuilder(timed).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException(command + " failed: " + output);
        }
        double wall = (System.nanoTime() - start) / 1e9;
        double cpu = MINUTES_AND_SECONDS
                .matcher(output.substring(output.strip().lastIndexOf('\n') + 1))
                .results()
                .mapToDouble(time -> 60 * Double.parseDouble(time.group(1)) + Double.parseDouble(time.group(2)))
                .sum();
        return new Usage(wall, cpu, output);
    }

    /** The rest of the first line of output that starts with a word. */
    public String after(String word) {
        return output.lines()
                .filter(line -> line.startsWith(word))
                .findFirst()
                .orElseThrow()
                .substring(word.length())
                .strip();
    }

    @Override
    public String toString() {
        return String.format(Locale.ROOT, "%6.1f CPU s %7.2f s wall", cpuSeconds, wallSeconds);
    }
}
