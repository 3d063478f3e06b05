package org.philog.policy.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The outcomes for one module, the baseline's first. */
public record Results(String module, List<Outcome> outcomes, Grid decisions) {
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

  public Results withoutDecisions() {
    return new Results(module, outcomes, Grid.EMPTY);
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
    List<String> row =
        new ArrayList<>(List.of(module, outcome.variant().name(), outcome.variant().setting()));
    row.add(Long.toString(outcome.candidates()));
    row.add(Long.toString(outcome.accepted()));
    row.add(Long.toString(outcome.applied()));
    row.addAll(List.of(Long.toString(outcome.size()), decimal(sizeRatio(outcome), 3)));
    row.addAll(List.of(decimal(outcome.estimate(), 0), decimal(costRatio(outcome), 3)));
    if (outcome.run() != null) {
      row.addAll(List.of(decimal(seconds(outcome), 4), decimal(timeRatio(outcome), 3)));
      row.add(output(outcome));
    }
    return row;
  }

  static double seconds(Outcome outcome) {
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
    if (module.equals(Totals.NAME)) {
      return "";
    }
    if (baseline.behaviour().isEmpty()) {
      return Double.isNaN(baseline.seconds()) ? "unknown" : "varies by run";
    }
    return run.behaviour().equals(baseline.behaviour()) ? "matches" : DIFFERS;
  }
}
