package org.philog.policy.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** The outcomes for one module, or for one workload of a project. The baseline's is first. */
public record Results(String module, List<Outcome> outcomes, Grid decisions) {
  private static final String DIFFERS = "differs";

  /** A row for each module and variant. Ratios are to the module's baseline. */
  public static Grid summary(List<Results> modules) {
    Results first = modules.get(0);
    boolean counted = modules.stream().anyMatch(Results::isCounted);
    List<String> columns = new ArrayList<>(List.of(first.isProject() ? "workload" : "module"));
    columns.addAll(List.of("policy", "parameters", "candidates", "accepted", "applied"));
    columns.addAll(List.of(first.isProject() ? "code_bytes" : "size", "size_ratio"));
    if (!first.isProject()) {
      columns.addAll(List.of("estimated_cost", "cost_ratio"));
    }
    if (first.isRun()) {
      columns.addAll(List.of("seconds", "time_ratio", "output", "fastest", "slowest"));
      columns.addAll(List.of("ratio_low", "ratio_high", "time"));
    }
    if (counted) {
      columns.addAll(List.of("instructions", "instruction_ratio"));
    }
    List<List<String>> rows = new ArrayList<>();
    for (Results results : modules) {
      results.outcomes().forEach(outcome -> rows.add(results.row(outcome, counted)));
    }
    return new Grid(columns, rows);
  }

  /** Whether these are builds of a project, whose workloads make no sum. */
  public boolean isProject() {
    return Double.isNaN(baseline().estimate());
  }

  public boolean isRun() {
    return baseline().run() != null;
  }

  boolean isCounted() {
    return !Double.isNaN(baseline().instructions());
  }

  Outcome baseline() {
    return outcomes.get(0);
  }

  public Results withoutDecisions() {
    return new Results(module, outcomes, Grid.EMPTY);
  }

  /** The variants whose programs printed or returned something else than the baseline's. */
  public List<Variant> mismatches() {
    return outcomes.stream().filter(this::differs).map(Outcome::variant).toList();
  }

  boolean differs(Outcome outcome) {
    return isRun() && output(outcome).equals(DIFFERS);
  }

  double sizeRatio(Outcome outcome) {
    return (double) outcome.size() / baseline().size();
  }

  double costRatio(Outcome outcome) {
    return outcome.estimate() / baseline().estimate();
  }

  double instructionRatio(Outcome outcome) {
    return outcome.instructions() / baseline().instructions();
  }

  TimeRatio timeRatio(Outcome outcome) {
    return TimeRatio.of(runOf(outcome).seconds(), runOf(baseline()).seconds());
  }

  /** Empty for what is not a number. */
  static String decimal(double number, int places) {
    return Double.isFinite(number) ? String.format(Locale.ROOT, "%." + places + "f", number) : "";
  }

  static Measurement runOf(Outcome outcome) {
    return Objects.requireNonNull(outcome.run());
  }

  private List<String> row(Outcome outcome, boolean counted) {
    List<String> row =
        new ArrayList<>(List.of(module, outcome.variant().name(), outcome.variant().setting()));
    row.add(Long.toString(outcome.candidates()));
    row.add(Long.toString(outcome.accepted()));
    row.add(Long.toString(outcome.applied()));
    row.addAll(List.of(Long.toString(outcome.size()), decimal(sizeRatio(outcome), 3)));
    if (!isProject()) {
      row.addAll(List.of(decimal(outcome.estimate(), 0), decimal(costRatio(outcome), 3)));
    }
    if (isRun()) {
      row.addAll(times(outcome));
    }
    if (counted) {
      row.addAll(
          List.of(decimal(outcome.instructions(), 0), decimal(instructionRatio(outcome), 4)));
    }
    return row;
  }

  private List<String> times(Outcome outcome) {
    List<Double> spread = runOf(outcome).spread();
    TimeRatio ratio = timeRatio(outcome);
    List<String> cells = new ArrayList<>();
    cells.addAll(List.of(decimal(spread.get(1), 4), decimal(ratio.estimate(), 3), output(outcome)));
    cells.addAll(List.of(decimal(spread.get(0), 4), decimal(spread.get(2), 4)));
    if (runOf(outcome).code().equals(runOf(baseline()).code())) {
      cells.addAll(List.of("", "", outcome.equals(baseline()) ? "baseline" : "same code"));
    } else {
      cells.addAll(List.of(decimal(ratio.low(), 3), decimal(ratio.high(), 3), ratio.verdict()));
    }
    return cells;
  }

  private String output(Outcome outcome) {
    Measurement run = runOf(outcome);
    Measurement baseline = runOf(baseline());
    if (module.equals(Totals.NAME)) {
      return "";
    }
    if (run.timedOut()) {
      return "timed out";
    }
    if (baseline.behaviour().isEmpty()) {
      return baseline.timedOut() ? "unknown" : "varies by run";
    }
    return run.behaviour().equals(baseline.behaviour()) ? "matches" : DIFFERS;
  }
}
