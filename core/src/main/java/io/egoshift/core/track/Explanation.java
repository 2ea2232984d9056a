package io.egoshift.core.track;

import io.egoshift.core.graph.Snapshot;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Who joined, left and stayed at a boundary, each list with the most telling alters first. */
public record Explanation(
        List<Alter> joined,
        List<Alter> left,
        List<Alter> stayed,
        int snapshotsBefore,
        int snapshotsAfter,
        boolean capped) {

    /** An alter, and in how many snapshots on each side of the boundary it appears. */
    public record Alter(String id, int before, int after) {}

    static Explanation of(List<Snapshot> snapshots, int cut) {
        Map<String, int[]> counts = new TreeMap<>();
        for (int i = 0; i < snapshots.size(); i++) {
            Snapshot snapshot = snapshots.get(i);
            for (int position = 0; position < snapshot.alterCount(); position++) {
                counts.computeIfAbsent(snapshot.alter(position).id(), id -> new int[2])[i < cut ? 0 : 1]++;
            }
        }
        List<Alter> alters = counts.entrySet().stream()
                .map(entry -> new Alter(entry.getKey(), entry.getValue()[0], entry.getValue()[1]))
                .sorted(Comparator.comparingInt(alter -> -alter.before() - alter.after()))
                .toList();
        return new Explanation(
                alters.stream().filter(alter -> alter.before() == 0).toList(),
                alters.stream().filter(alter -> alter.after() == 0).toList(),
                alters.stream()
                        .filter(alter -> alter.before() > 0 && alter.after() > 0)
                        .toList(),
                cut,
                snapshots.size() - cut,
                snapshots.get(0).isCapped());
    }
}
