package org.philog.policy.compare;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.philog.transforms.choice.Decision;

/** The outcomes for one module, the baseline's first. */
public record Results(String module, List<Outcome> outcomes) {
  private static final String DIFFERS = "differs";

  /** A row for each module and variant. Ratios are to the module's baseline. */
  public static Grid summary(List<Results> modules, boolean ran) {
    List<String> columns = new ArrayList<>(List.of("module", "policy", "parameters"));
    columns.addAll(List.of("candidates", "accepted", "applied", "size", "size_ratio"));
    columns.addAll(List.of("estimated_cost", "cost_ratio"));
    columns.addAll(ran ? List.of("seconds", "time_ratio", "output") : List.of());
    List<List<String>> rows = new ArrayList<>();
    for (Results results : modules) {
      results.outcomes().forEach(outcome -> rows.add(results.row(outcome)));
    }
    return new Grid(columns, 3, columns.size() - (ran ? 1 : 0), rows);
  }

  /** A row for each rewrite that some variant accepted, with what became of it under each. */
  public Grid decisions() {
    List<Outcome> variants = outcomes.subList(1, outcomes.size());
    List<String> columns = new ArrayList<>(List.of("candidate"));
    Map<String, List<String>> rows = new LinkedHashMap<>();
    Set<String> accepted = new HashSet<>();
    for (Outcome outcome : variants) {
      columns.add(outcome.variant().label());
      for (Decision decision : outcome.decisions()) {
        String title = decision.candidate().title();
        List<String> row =
            rows.computeIfAbsent(
                title, key -> new ArrayList<>(Collections.nCopies(variants.size() + 1, "-")));
        row.set(0, title);
        // A later round may offer the same rewrite for other calls.
        if (decision.isApplied() || !row.get(columns.size() - 1).equals("applied")) {
          row.set(columns.size() - 1, decision.outcome());
        }
        if (decision.verdict().accepted()) {
          accepted.add(title);
        }
      }
    }
    rows.keySet().retainAll(accepted);
    return new Grid(columns, 0, 0, new ArrayList<>(rows.values()));
  }

  /** The variants whose programs printed or returned something else than the baseline's. */
  public List<Variant> mismatches() {
    return outcomes.stream()
        .filter(outcome -> output(outcome).equals(DIFFERS))
        .map(Outcome::variant)
        .toList();
  }

  double sizeRatio(Outcome outcome) {
    return (double) outcome.size() / outcomes.get(0).size();
  }

  double costRatio(Outcome outcome) {
    return outcome.estimate() / outcomes.get(0).estimate();
  }

  double timeRatio(Outcome outcome) {
    return seconds(outcome) / seconds(outcomes.get(0));
  }

  /** Empty for what is not a number. */
  static String decimal(double number, int places) {
    return Double.isFinite(number) ? String.format(Locale.ROOT, "%." + places + "f", number) : "";
  }

  private List<String> row(Outcome outcome) {
    List<Decision> decisions = outcome.decisions();
    List<String> row =
        new ArrayList<>(List.of(module, outcome.variant().name(), outcome.variant().setting()));
    row.add(decimal(decisions.size(), 0));
    row.add(Long.toString(decisions.stream().filter(d -> d.verdict().accepted()).count()));
    row.add(Long.toString(decisions.stream().filter(Decision::isApplied).count()));
    row.addAll(List.of(Long.toString(outcome.size()), decimal(sizeRatio(outcome), 3)));
    row.addAll(List.of(decimal(outcome.estimate(), 0), decimal(costRatio(outcome), 3)));
    if (outcome.run() != null) {
      row.addAll(List.of(decimal(seconds(outcome), 4), decimal(timeRatio(outcome), 3)));
      row.add(output(outcome));
    }
    return row;
  }

  private static double seconds(Outcome outcome) {
    return outcome.run() == null ? Double.NaN : outcome.run().seconds();
  }

  private String output(Outcome outcome) {
    Runner.Result run = outcome.run();
    Runner.Result baseline = outcomes.get(0).run();
    if (run == null || baseline == null) {
      return "";
    }
    if (Double.isNaN(run.seconds())) {
      return "timed out";
    }
    if (baseline.behaviour().isEmpty()) {
      return Double.isNaN(baseline.seconds()) ? "unknown" : "varies by run";
    }
    return run.behaviour().equals(baseline.behaviour()) ? "matches" : DIFFERS;
  }
}
