package org.philog.engine.plan;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Term;

/** A body's plan in the making: the steps so far, and the goals that are left. */
final class Draft {
  final RuleContext rule;
  final List<Goal> goals;
  final BitSet bound;

  /** The variables that whatever follows the body uses. */
  final BitSet needed;

  final List<Step> steps = new ArrayList<>();
  final Estimates estimates;

  /** A guess at how many bindings get past the steps so far. */
  double rows;

  /** A needed variable whose values may be handed on as one set, or -1. */
  int setVariable = -1;

  /** The set of {@link #setVariable}, once a step names it. */
  @Nullable String resultSet;

  /** The variables that loops have bound. */
  final BitSet looped = new BitSet();

  /** Whether a loop goes through rows that differ only in columns that it ignores. */
  boolean ignoresColumns;

  /** The sorted column that the first loop should have, so that its first match is the extreme. */
  FoldPlanner.@Nullable Extreme extreme;

  Draft(RuleContext rule, List<Goal> goals, BitSet bound, BitSet needed, double rows) {
    this.rule = rule;
    this.goals = new ArrayList<>(goals);
    this.bound = Variables.copy(bound);
    this.needed = needed;
    this.rows = rows;
    this.estimates = new Estimates(goals);
  }

  /** A draft for a body that runs once for each binding of this one. */
  Draft nested(List<Goal> body, BitSet neededByEnd) {
    return new Draft(rule, body, bound, neededByEnd, rows);
  }

  Variables names() {
    return rule.names;
  }

  /** The variables that a remaining goal or the end still uses. */
  BitSet live() {
    BitSet live = Goal.variablesOf(goals);
    live.or(needed);
    return live;
  }

  boolean isKnown(Term term) {
    int variable = names().number(term);
    return variable >= 0 ? bound.get(variable) : !(term instanceof Term.Wildcard);
  }

  boolean hasMember(int variable) {
    for (Goal goal : goals) {
      if (goal instanceof Goal.Member && goal.variables.get(variable)) {
        return true;
      }
    }
    return false;
  }

  /**
   * The goals that unbound variables link to any of {@code start}, which grows to hold them all.
   */
  List<Goal> component(BitSet start) {
    List<Goal> linked = new ArrayList<>();
    for (int at = 0; at < goals.size(); at++) {
      Goal goal = goals.get(at);
      if (goal.variables.intersects(start) && !linked.contains(goal)) {
        linked.add(goal);
        start.or(Variables.without(goal.variables, bound));
        at = -1;
      }
    }
    return linked;
  }
}
