package io.egoshift.backtest.evaluation;

import io.egoshift.formats.result.JsonLines;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The answers to a backtest's {@link Questions}.
 *
 * @param threshold the one that is set
 * @param rows one for each threshold that was tried, in ascending order
 */
public record Evaluation(Questions questions, double threshold, List<Row> rows) {
    public record Row(
            double threshold, long alerts, double perDay, Optional<Contest> planted, Optional<Contest> truth) {}

    /** Accuracy beside the baselines'. Consecutive Jaccard distance is allowed at least as many alerts. */
    public record Contest(Accuracy egoshift, Accuracy jaccard) {
        public Accuracy never() {
            return new Accuracy(0, egoshift.changes(), List.of());
        }
    }

    /** The row of the threshold that is set. */
    public Row current() {
        return rows.stream().filter(row -> row.threshold == threshold).findAny().orElseThrow();
    }

    /** The lowest threshold that meets the budget, as all above it do. */
    public Optional<Row> withinBudget() {
        return questions.budget().flatMap(budget -> {
            int first = rows.size();
            while (first > 0 && rows.get(first - 1).perDay <= budget.perDay()) {
                first--;
            }
            return rows.stream().skip(first).findFirst();
        });
    }

    /** The form of evaluation.json. */
    public Map<String, Object> toJson() {
        Map<String, Object> json = JsonLines.object(
                "threshold", threshold, "marginSeconds", questions.margin().toSeconds());
        questions.budget().ifPresent(budget -> {
            Map<String, Object> answer = JsonLines.object("asked", budget.text(), "perDay", budget.perDay());
            answer.put("threshold", withinBudget().map(Row::threshold).orElse(null));
            json.put("budget", answer);
        });
        json.put("thresholds", rows.stream().map(Evaluation::toJson).toList());
        return json;
    }

    private static Map<String, Object> toJson(Row row) {
        Map<String, Object> json =
                JsonLines.object("threshold", row.threshold, "alerts", row.alerts, "perDay", row.perDay);
        row.planted.ifPresent(contest -> json.put("planted", toJson(contest, false)));
        row.truth.ifPresent(contest -> json.put("truth", toJson(contest, true)));
        return json;
    }

    private static Map<String, Object> toJson(Contest contest, boolean precision) {
        return JsonLines.object(
                "changes",
                contest.egoshift.changes(),
                "egoshift",
                toJson(contest.egoshift, precision),
                "jaccard",
                toJson(contest.jaccard, precision),
                "never",
                toJson(contest.never(), precision));
    }

    private static Map<String, Object> toJson(Accuracy accuracy, boolean precision) {
        Map<String, Object> json =
                JsonLines.object("alerts", accuracy.alerts(), "caught", accuracy.caught(), "recall", accuracy.recall());
        if (precision) {
            json.putAll(JsonLines.object("precision", accuracy.precision(), "f1", accuracy.f1()));
        }
        accuracy.medianDelay().ifPresent(delay -> json.put("medianDelaySeconds", delay.toSeconds()));
        return json;
    }
}
