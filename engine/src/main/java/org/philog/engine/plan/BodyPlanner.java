package org.philog.engine.plan;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Literal;
import org.philog.engine.table.Version;

/**
 * Orders the goals of one body.
 *
 * <p>After each loop it meets every goal that is ready, and looks at how unbound variables link the
 * rest. A part that binds nothing needed is only tested for a match. A part that binds only the set
 * variable becomes one set. Whatever remains gets the next loop.
 */
final class BodyPlanner {
  private static final double REPEATS_MATTER_FROM = 2000;

  /** After so many atoms, estimates say little and repeats may have multiplied. */
  private static final int LONG_JOIN = 10;

  private final Draft draft;
  private final SetPlanner sets;

  private boolean stopsAtFirstMatch;
  private boolean skipsRepeats;
  private boolean costlyEnd;
  private boolean ignoredBefore;
  private final BitSet accountedFor = new BitSet();

  BodyPlanner(Draft draft) {
    this.draft = draft;
    this.sets = new SetPlanner(draft);
  }

  /** The steps of a body that only has to show one match. */
  static List<Step> planTest(Draft outer, List<Goal> body) {
    BodyPlanner planner = new BodyPlanner(outer.nested(body, new BitSet()));
    planner.stopsAtFirstMatch = true;
    return planner.plan();
  }

  /**
   * Allows steps that skip repeated bindings. {@code costlyEnd} says that the head is worth saving.
   */
  void skipRepeats(boolean costlyEnd) {
    this.skipsRepeats = true;
    this.costlyEnd = costlyEnd;
  }

  List<Step> plan() {
    while (true) {
      draft.rule.checkLimits.run();
      meetReadyGoals(false);
      if (!splitOffTest() && !(maySplit() && sets.produceResultSet())) {
        considerSkippingRepeats();
        if (draft.goals.isEmpty()) {
          return draft.steps;
        }
        if (!openLoop() && !meetReadyGoals(true)) {
          throw new IllegalStateException(
              "a rule for " + draft.rule.head.relation().name() + " is not grounded");
        }
      }
    }
  }

  private boolean maySplit() {
    return !draft.rule.cautious || (Goal.effectsOf(draft.goals) & Terms.FAILS) == 0;
  }

  /**
   * With {@code postponed}, meets just one goal, of those that were waiting for the loops to end.
   */
  private boolean meetReadyGoals(boolean postponed) {
    boolean any = false;
    for (Goal goal = cheapestReady(postponed);
        goal != null;
        goal = postponed ? null : cheapestReady(false)) {
      draft.goals.remove(goal);
      draft.rule.serial |= goal.has(Terms.SERIAL);
      new ReadyGoals(draft).meet(goal);
      draft.bound.or(goal.variables);
      any = true;
    }
    return any;
  }

  private @Nullable Goal cheapestReady(boolean postponed) {
    Goal cheapest = null;
    for (Goal goal : draft.goals) {
      if (goal.isReady(draft.bound)
          && (postponed || !waits(goal))
          && (cheapest == null || rank(goal) < rank(cheapest))) {
        cheapest = goal;
      }
    }
    return cheapest;
  }

  private static int rank(Goal goal) {
    return goal.rank() + (goal.has(Terms.FAILS) ? 100 : 0);
  }

  /** Whether a ready goal is better left until every loop has had its say. */
  private boolean waits(Goal goal) {
    if ((goal.has(Terms.FAILS) && draft.rule.cautious) || goal.has(Terms.COUNTS)) {
      return true;
    }
    boolean builds =
        goal instanceof Goal.Fields fields
            ? !draft.bound.get(fields.recordVariable)
            : goal instanceof Goal.Test && goal.has(Terms.COSTLY);
    BitSet binds = Variables.without(goal.variables, draft.bound);
    if (!builds || binds.isEmpty()) {
      return false;
    }
    for (Goal other : draft.goals) {
      if (other != goal && other.variables.intersects(binds)) {
        return false;
      }
    }
    return true;
  }

  private boolean splitOffTest() {
    BitSet seen = new BitSet();
    for (Goal goal : maySplit() ? draft.goals : List.<Goal>of()) {
      if (!goal.generates() || goal.variables.intersects(seen)) {
        continue;
      }
      BitSet free = Variables.without(goal.variables, draft.bound);
      List<Goal> part = free.isEmpty() ? List.of(goal) : draft.component(free);
      seen.or(free);
      if (!free.intersects(draft.needed)
          && !(stopsAtFirstMatch && part.size() == draft.goals.size())) {
        draft.goals.removeAll(new HashSet<>(part));
        draft.steps.add(new Step.Exists(planTest(draft, part), false));
        return true;
      }
    }
    return false;
  }

  /** Where a variable that a loop bound is no longer used, the rest of the body may see repeats. */
  private void considerSkippingRepeats() {
    if (!skipsRepeats
        || draft.resultSet != null
        || (draft.rows < REPEATS_MATTER_FROM && draft.joined.cardinality() < LONG_JOIN)) {
      return;
    }
    boolean loopsRemain = false;
    boolean inputsAreFixed = true;
    for (Goal goal : draft.goals) {
      if (goal instanceof Goal.Member) {
        return;
      }
      loopsRemain |= goal.generates();
      inputsAreFixed &= !(goal instanceof Goal.Atom atom) || atom.table.isFinished();
    }
    BitSet live = draft.live();
    BitSet dead = Variables.without(draft.looped, live);
    boolean newRepeats =
        !Variables.within(dead, accountedFor) || (draft.ignoresColumns && !ignoredBefore);
    if (newRepeats && (loopsRemain || costlyEnd)) {
      live.and(draft.bound);
      List<String> names = new ArrayList<>();
      for (int each = live.nextSetBit(0); each >= 0; each = live.nextSetBit(each + 1)) {
        names.add(draft.names().name(each));
      }
      draft.steps.add(new Step.SkipRepeats(names, inputsAreFixed));
      accountedFor.or(dead);
      ignoredBefore = draft.ignoresColumns;
    }
  }

  private boolean openLoop() {
    Goal next = nextGenerator();
    if (next instanceof Goal.Atom atom && atom.version == Version.DELTA) {
      new AtomPlanner(draft).read(atom);
    } else if (sets.expandOneFor(next)) {
      return true;
    } else if (next instanceof Goal.Atom atom) {
      if (!sets.intersectWithOthers(atom)) {
        new AtomPlanner(draft).read(atom);
      }
    } else if (next instanceof Goal.Range goal) {
      Literal.Range range = goal.range;
      draft.goals.remove(goal);
      draft.rule.serial |= goal.has(Terms.SERIAL);
      draft.steps.add(
          new Step.Range(
              range.result().name(), range.kind(), range.from(), range.to(), range.step()));
      draft.multiply(draft.estimates.fanOut(goal, draft.bound, draft.joined));
      draft.looped.or(Variables.without(goal.variables, draft.bound));
      draft.bound.or(goal.variables);
    }
    return next != null;
  }

  /** The delta goes first, since a round's work should follow its size. */
  private @Nullable Goal nextGenerator() {
    BitSet assumed = Variables.copy(draft.bound);
    for (Goal goal : draft.goals) {
      if (goal instanceof Goal.Member) {
        assumed.or(goal.variables);
      }
    }
    List<Goal> candidates = new ArrayList<>();
    for (Goal goal : draft.goals) {
      if (goal instanceof Goal.Atom atom && atom.version == Version.DELTA) {
        return atom;
      }
      if (JoinOrder.canGenerate(goal, draft.bound)
          && !goal.isReady(assumed)
          && !waitsForGuards(goal)) {
        candidates.add(goal);
      }
    }
    if (candidates.size() < 2) {
      return candidates.isEmpty() ? null : candidates.get(0);
    }
    Goal next = firstInOrder(candidates);
    if (next == null) {
      draft.order =
          new JoinOrder(draft.rule, draft.estimates)
              .search(draft.goals, assumed, draft.joined, draft.rows);
      next = firstInOrder(candidates);
    }
    return next == null ? candidates.get(0) : next;
  }

  private boolean waitsForGuards(Goal generator) {
    if (draft.rule.cautious && generator.has(Terms.FAILS)) {
      for (Goal goal : draft.goals) {
        if (goal instanceof Goal.Atom) {
          return true;
        }
      }
    }
    return false;
  }

  private @Nullable Goal firstInOrder(List<Goal> candidates) {
    Set<Goal> possible = new HashSet<>(candidates);
    for (Goal goal : draft.order) {
      if (possible.contains(goal)) {
        return goal;
      }
    }
    return null;
  }
}
