package org.philog.analysis.scev.relations;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.philog.analysis.Facts;
import org.philog.analysis.Provider;
import org.philog.analysis.RowWriter;
import org.philog.analysis.scev.Evolutions;
import org.philog.ir.Function;

/**
 * Fills the provided relations of {@code loop_counts.dl} and {@code scalar_evolution.dl}. An
 * analysis learns from each question, so a relation that asks any gets one of its own: its rows
 * must not depend on what else a goal needs.
 */
public final class EvolutionProvider implements Provider {
  private static final List<String> OF_LOOPS =
      List.of(
          "backedge_count",
          "trip_count",
          "max_trip_count",
          "trip_multiple",
          "count_unknown",
          "exit_count");

  /** Those that only read the counts, and so can share them. */
  private static final List<String> OF_COUNTS =
      List.of("trip_count", "max_trip_count", "count_unknown");

  private static final List<String> OF_LOOP_VALUES = List.of("stride", "exit_value");
  private static final List<String> OF_VALUES = List.of("scev", "proved_comparison");

  private static final List<String> OF_EXPRESSIONS =
      List.of(
          "value_expression",
          "count_expression",
          "exit_expression",
          "array_access",
          "array_subscript",
          "array_dimension",
          "subscripts_in_bounds",
          "expression",
          "expression_text",
          "expression_function",
          "expression_operand",
          "expression_constant",
          "expression_value",
          "expression_flag",
          "expression_range",
          "expression_unsigned_range",
          "expression_trailing_zeros",
          "recurrence");

  @Override
  public List<String> gives() {
    List<String> all = new ArrayList<>(OF_LOOPS);
    all.addAll(OF_LOOP_VALUES);
    all.addAll(OF_VALUES);
    all.addAll(OF_EXPRESSIONS);
    return all;
  }

  @Override
  public List<String> perFunction() {
    List<String> all = new ArrayList<>(OF_LOOPS);
    all.addAll(OF_LOOP_VALUES);
    all.addAll(OF_VALUES);
    return all;
  }

  @Override
  public List<String> needs(String relation) {
    return Evolutions.NEEDS;
  }

  @Override
  public void provide(String relation, Facts facts, RowWriter out) {
    Evolutions evolutions = Evolutions.of(facts);
    boolean inLoops = OF_LOOPS.contains(relation) || OF_LOOP_VALUES.contains(relation);
    Set<Function> visited = new HashSet<>(facts.functions());
    for (Function function : inLoops ? evolutions.functionsWithLoops() : facts.functions()) {
      if (!visited.contains(function)) {
        continue;
      }
      if (OF_COUNTS.contains(relation)) {
        new LoopRows(evolutions.of(function), out).write(relation);
      } else if (OF_LOOPS.contains(relation)) {
        new LoopRows(evolutions.fresh(function), out).write(relation);
      } else if (OF_EXPRESSIONS.contains(relation)) {
        new ExpressionRows(ExpressionTable.of(facts, function), out).write(relation);
      } else {
        new ValueRows(evolutions.fresh(function), out).write(relation);
      }
    }
  }
}
