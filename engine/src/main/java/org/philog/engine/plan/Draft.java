package org.philog.engine.plan;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Term;

/** A body's plan in the making: the steps so far, and the goals that are left. */
final class Draft {
  /** A larger part of a body keeps the order that was found for the whole, to bound planning. */
  private static final int SEARCHED_AGAIN_UP_TO = 8;

  final RuleContext rule;
  final List<Goal> goals;
  final BitSet bound;

  /** The numbers of the atoms that have been read. */
  final BitSet joined = new BitSet();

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

  /**
   * Whether the next step runs just once: it is in no loop, no nested body and no recursive rule.
   */
  boolean runsOnce;

  /** The order of loops that was last found best. Nested bodies start from it. */
  List<Goal> order = List.of();

  Draft(RuleContext rule, List<Goal> goals, BitSet bound, BitSet needed, double rows) {
    this.rule = rule;
    this.goals = new ArrayList<>(goals);
    this.bound = Variables.copy(bound);
    this.needed = needed;
    this.rows = rows;
    this.estimates = new Estimates(rule, goals);
  }

  /** A draft for a body that runs once for each binding of this one. */
  Draft nested(List<Goal> body, BitSet neededByEnd) {
    Draft inner = new Draft(rule, body, bound, neededByEnd, rows);
    inner.joined.or(joined);
    inner.order = body.size() > SEARCHED_AGAIN_UP_TO ? order : List.of();
    return inner;
  }

  /** Notes that a loop gives so many bindings for each that reaches it. */
  void multiply(double fanOut) {
    runsOnce = false;
    rows = Math.min(rows * fanOut, JoinOrder.MOST_BINDINGS);
    rule.mostBindings = Math.max(rule.mostBindings, rows);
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

  /** The first goal that puts a variable in a set that is at hand. */
  Goal.@Nullable Member memberOf(int variable) {
    for (Goal goal : goals) {
      if (goal instanceof Goal.Member member && goal.variables.get(variable)) {
        return member;
      }
    }
    return null;
  }

  /**
   * The goals that unbound variables link to any of {@code start}, which grows to hold them all.
   */
  List<Goal> component(BitSet start) {
    Set<Goal> left = new HashSet<>(goals);
    for (BitSet open = Variables.copy(start); !open.isEmpty(); ) {
      int variable = open.nextSetBit(0);
      open.clear(variable);
      for (Goal goal : estimates.users(variable)) {
        BitSet used = left.contains(goal) ? goal.variables : new BitSet(0);
        for (int each = used.nextSetBit(0); each >= 0; each = used.nextSetBit(each + 1)) {
          if (!start.get(each) && !bound.get(each)) {
            start.set(each);
            open.set(each);
          }
        }
      }
    }
    List<Goal> linked = new ArrayList<>();
    for (Goal goal : goals) {
      if (goal.variables.intersects(start)) {
        linked.add(goal);
      }
    }
    return linked;
  }
}
