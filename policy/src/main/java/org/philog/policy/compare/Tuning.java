package org.philog.policy.compare;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Tunes a policy's parameters on some workloads, and measures the best setting on others. The best
 * of many trials owes some of its lead to chance and to the workload, so only the second figure
 * says what to expect.
 *
 * @param untuned the policy as it is
 * @param trials how many settings to build
 */
public record Tuning(Variant untuned, List<Range> ranges, int trials, Goal goal) {
  /** What to make small. */
  public enum Goal {
    TIME,
    INSTRUCTIONS,
    SIZE
  }

  /**
   * Gives a table of all trials for each workload, and one of the best for each that is held out.
   *
   * @param references the baseline, and what else to show in each table
   */
  public List<Results> run(
      BuildComparison builds,
      List<Variant> references,
      List<String> workloads,
      List<String> heldOut)
      throws IOException {
    // A trial is measured only as far as the goal needs.
    Bench bench = builds.bench();
    Bench brief =
        new Bench(
            goal == Goal.TIME ? bench.repeats() : 1, bench.limit(), goal == Goal.INSTRUCTIONS);
    Search.Score score =
        setting -> {
          List<Variant> pair = List.of(references.get(0), untuned.with(setting));
          return score(measure(builds, "", pair, workloads, brief), 1);
        };
    List<Variant> all = new ArrayList<>(references);
    all.add(untuned);
    int first = all.size();
    for (Map<String, String> setting : new Search(ranges, trials, score).run().keySet()) {
      all.add(untuned.with(setting));
    }
    List<Results> tables = measure(builds, "tuned on: ", all, workloads, bench);
    int best = first;
    for (int at = first; at < all.size(); at++) {
      best = score(tables, at) < score(tables, best) ? at : best;
    }
    List<Variant> finalists = new ArrayList<>(all.subList(0, first));
    finalists.add(all.get(best));
    tables.addAll(measure(builds, "held out: ", finalists, heldOut, bench));
    return tables;
  }

  private static List<Results> measure(
      BuildComparison builds,
      String role,
      List<Variant> variants,
      List<String> workloads,
      Bench bench)
      throws IOException {
    List<Results> tables = new ArrayList<>();
    for (String workload : workloads) {
      tables.add(builds.measure(role + workload, variants, workload, bench));
    }
    return tables;
  }

  /** The product of a variant's ratios on all workloads. A program that goes wrong never wins. */
  private double score(List<Results> tables, int variant) {
    double product = 1;
    for (Results table : tables) {
      Outcome outcome = table.outcomes().get(variant);
      if (table.differs(outcome) || Results.runOf(outcome).timedOut()) {
        return Double.POSITIVE_INFINITY;
      }
      product *=
          switch (goal) {
            case TIME -> table.timeRatio(outcome).estimate();
            case INSTRUCTIONS -> table.instructionRatio(outcome);
            case SIZE -> table.sizeRatio(outcome);
          };
    }
    return product;
  }
}
