package io.egoshift.backtest.simulation;

import io.egoshift.avro.AlertRecord;
import io.egoshift.core.graph.EdgeList;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** A seeded company of teams that talk among themselves day by day, with some changes of circle planted in it. */
public record Simulation(EdgeList edges, List<Change> changes) {
    private static final Instant FIRST_DAY = Instant.parse("2024-01-01T00:00:00Z");
    private static final List<String> TRAITS = List.of(
            "amber", "brisk", "calm", "deft", "eager", "fond", "glad", "hardy", "keen", "lucid", "merry", "noble");
    private static final List<String> ANIMALS = List.of(
            "otter", "heron", "lynx", "bison", "gecko", "raven", "tapir", "koala", "moose", "finch", "zebra", "panda",
            "llama", "stoat", "ibis", "yak");
    private static final int DAYS = 90;
    private static final int CHANGES = 8;
    private static final double TEAM_CHANCE = 0.4;
    private static final double STRANGER_CHANCE = 0.15;

    public enum Kind {
        /** The account stops talking to its team, and starts on a few strangers. */
        TAKEOVER,
        NEW_TEAM
    }

    public record Change(String ego, Instant at, Kind kind) {
        /** Whether an alert places this change within a margin. */
        public boolean isCaughtBy(AlertRecord alert, Duration margin) {
            return alert.getEgo().equals(ego)
                    && Duration.between(at, alert.getAt()).abs().compareTo(margin) <= 0;
        }
    }

    /** Teams are named after animals, so a name shows where someone began. */
    public static Simulation of(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        List<List<String>> teams = ANIMALS.stream()
                .<List<String>>map(animal -> new ArrayList<>(
                        TRAITS.stream().map(trait -> trait + "-" + animal).toList()))
                .toList();
        List<String> everyone = teams.stream().flatMap(List::stream).toList();
        Map<String, List<String>> victims = new LinkedHashMap<>();
        Simulation simulation = new Simulation(new EdgeList(), new ArrayList<>());
        for (int day = 0; day < DAYS; day++) {
            Instant start = FIRST_DAY.plus(Duration.ofDays(day));
            int planted = simulation.changes.size();
            if (planted < CHANGES && day == 20 + 7 * planted) {
                Kind kind = Kind.values()[planted % Kind.values().length];
                String ego = teams.get(planted).remove(random.nextInt(TRAITS.size()));
                simulation.changes.add(new Change(ego, start, kind));
                switch (kind) {
                    case TAKEOVER ->
                        victims.put(
                                ego,
                                random.ints(10, 0, everyone.size())
                                        .mapToObj(everyone::get)
                                        .toList());
                    case NEW_TEAM -> teams.get(CHANGES + planted).add(ego);
                }
            }
            for (List<String> team : teams) {
                for (int i = 0; i < team.size(); i++) {
                    simulation.talk(team.get(i), team.subList(0, i), TEAM_CHANCE, start, random);
                    simulation.talk(
                            team.get(i),
                            List.of(everyone.get(random.nextInt(everyone.size()))),
                            STRANGER_CHANCE,
                            start,
                            random);
                }
            }
            victims.forEach((ego, others) -> simulation.talk(ego, others, TEAM_CHANCE, start, random));
        }
        return simulation;
    }

    private void talk(String person, List<String> others, double chance, Instant day, SplittableRandom random) {
        for (String other : others) {
            if (!other.equals(person) && random.nextDouble() < chance) {
                edges.add(
                        person,
                        other,
                        day.plusSeconds(random.nextInt(8 * 3600, 18 * 3600)).toEpochMilli());
            }
        }
    }
}
