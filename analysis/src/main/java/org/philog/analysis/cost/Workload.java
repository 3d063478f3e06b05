package org.philog.analysis.cost;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.philog.analysis.Facts;
import org.philog.analysis.Row;
import org.philog.ir.Value;

/**
 * Prices one run of a program in several rewritten forms. A rewrite does not change how often the
 * source's functions are called, though it can change the guess. So the first form's calls stand
 * for all, and a function shares them with its clones.
 */
public final class Workload {
  private final Map<String, Double> calls = new HashMap<>();

  /**
   * The sum of calls times work, less what inlining would fold: a clone gains nothing by that.
   * {@code origin} names a function, and a clone as its original.
   */
  public double cost(Facts facts, Function<Value, String> origin) {
    InlineGraph graph = new InlineGraph(facts, facts.shared(CloneCosts.class, CloneCosts::of));
    Map<String, Double> guessed = new HashMap<>();
    for (Row row : facts.relation("function_frequency")) {
      guessed.merge(origin.apply(row.function(0)), row.real(1), Double::sum);
    }
    guessed.forEach(calls::putIfAbsent);
    double cost = 0;
    for (Row row : facts.relation("function_frequency")) {
      String name = origin.apply(row.function(0));
      if (row.real(1) > 0) {
        double share = row.real(1) / guessed.getOrDefault(name, 1.0);
        cost +=
            share
                * calls.getOrDefault(name, 0.0)
                * (graph.work(row.function(0)) - graph.foldedWork(row.function(0)));
      }
    }
    return cost;
  }
}
