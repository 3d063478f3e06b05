package org.philog.policy.compare;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/**
 * A comparison over many modules: each variant's sums, and the modules that it changed most. A
 * module gains where its estimated cost falls or, if the programs ran, its time falls by more than
 * noise.
 */
public final class Totals {
  /** With more modules than this, reports leave out each one's chart and decisions. */
  public static final int MOST_IN_DETAIL = 20;

  /** Stands for all modules where a module is named. */
  static final String NAME = "(total)";

  private static final int MOST_RANKED = 5;

  /** A ratio nearer to 1 prints as 1.000. */
  private static final double LEAST_CHANGE = 0.0005;

  private final List<Results> modules;
  private final boolean ran;
  private final int variants;

  /** There must be a module, and all must have the same variants. */
  public Totals(List<Results> modules) {
    this.modules = modules;
    ran = modules.get(0).isRun();
    variants = modules.get(0).outcomes().size();
  }

  /** The workloads of a project share their builds, so those make no sum. */
  public static boolean areOfUse(List<Results> modules) {
    return modules.size() > 1 && !modules.get(0).isProject();
  }

  /** All modules as if they were one. Time is summed over those that never timed out. */
  public Results sum() {
    List<Results> timed = modules.stream().filter(Totals::endedEachTime).toList();
    List<Outcome> sums = new ArrayList<>();
    for (int variant = 0; variant < variants; variant++) {
      sums.add(
          new Outcome(
              modules.get(0).outcomes().get(variant).variant(),
              (long) sum(modules, variant, Outcome::candidates),
              (long) sum(modules, variant, Outcome::accepted),
              (long) sum(modules, variant, Outcome::applied),
              (long) sum(modules, variant, Outcome::size),
              sum(modules, variant, Outcome::estimate),
              ran ? sumOfRuns(timed, variant) : null));
    }
    return new Results(NAME, sums, Grid.EMPTY);
  }

  private static boolean endedEachTime(Results results) {
    return results.outcomes().stream().allMatch(one -> one.run() != null && !one.run().timedOut());
  }

  private static Measurement sumOfRuns(List<Results> modules, int variant) {
    return modules.stream()
        .map(module -> Results.runOf(module.outcomes().get(variant)))
        .reduce(Measurement::plus)
        .orElse(new Measurement("", List.of(), "", Double.NaN));
  }

  private static double sum(List<Results> modules, int variant, ToDoubleFunction<Outcome> measure) {
    return modules.stream().map(one -> one.outcomes().get(variant)).mapToDouble(measure).sum();
  }

  /** The tables to show, by their titles. One without rows is left out. */
  public Map<String, Grid> grids() {
    Map<String, Grid> grids = new LinkedHashMap<>();
    grids.put("Totals", totals());
    grids.put("Gained most", ranked(-1));
    grids.put("Lost most", ranked(1));
    grids.values().removeIf(grid -> grid.rows().isEmpty());
    return grids;
  }

  /** One hot module can decide the sums, so the geometric mean of the ratios stands beside them. */
  private Grid totals() {
    Grid summary = Results.summary(List.of(sum()));
    int end = summary.columns().size();
    List<String> columns = new ArrayList<>(summary.columns().subList(1, end));
    columns.addAll(List.of("geometric_mean", "gained", "lost"));
    List<List<String>> rows = new ArrayList<>();
    for (int variant = 0; variant < variants; variant++) {
      int of = variant;
      double meanLogarithm =
          modules.stream()
              .mapToDouble(module -> Math.log(ratio(module, of)))
              .filter(Double::isFinite)
              .average()
              .orElse(Double.NaN);
      List<String> row = new ArrayList<>(summary.rows().get(variant).subList(1, end));
      row.add(Results.decimal(Math.exp(meanLogarithm), 3));
      row.add(Integer.toString(changed(variant, -1).size()));
      row.add(Integer.toString(changed(variant, 1).size()));
      rows.add(row);
    }
    List<String> shown = new ArrayList<>(columns);
    shown.removeAll(List.of("output", "fastest", "slowest"));
    return new Grid(columns, rows).select(shown);
  }

  private Grid ranked(int direction) {
    List<List<String>> rows = new ArrayList<>();
    for (int variant = 1; variant < variants; variant++) {
      List<Results> changed = changed(variant, direction);
      for (Results module : changed.subList(0, Math.min(MOST_RANKED, changed.size()))) {
        Outcome outcome = module.outcomes().get(variant);
        rows.add(
            List.of(
                outcome.variant().name(),
                outcome.variant().setting(),
                module.module(),
                Results.decimal(ratio(module, variant), 3),
                Results.decimal(module.sizeRatio(outcome), 3)));
      }
    }
    String measure = ran ? "time_ratio" : "cost_ratio";
    return new Grid(List.of("policy", "parameters", "module", measure, "size_ratio"), rows);
  }

  /** The modules whose ratio moved down (-1) or up (1), the farthest first. */
  private List<Results> changed(int variant, int direction) {
    ToDoubleFunction<Results> change = module -> direction * (ratio(module, variant) - 1);
    return modules.stream()
        .filter(module -> change.applyAsDouble(module) >= LEAST_CHANGE)
        .filter(module -> !ran || module.timeRatio(module.outcomes().get(variant)).isBeyondNoise())
        .sorted(Comparator.comparingDouble(change).reversed())
        .toList();
  }

  private double ratio(Results module, int variant) {
    Outcome outcome = module.outcomes().get(variant);
    return ran ? module.timeRatio(outcome).estimate() : module.costRatio(outcome);
  }
}
