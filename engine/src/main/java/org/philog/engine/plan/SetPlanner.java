package org.philog.engine.plan;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.philog.engine.table.Version;

/**
 * Plans work on whole sets, and spells a set out only when something needs its values one by one.
 */
final class SetPlanner {
  private static final double WORTH_INTERSECTING = 8;

  private final Draft draft;

  SetPlanner(Draft draft) {
    this.draft = draft;
  }

  /** Names the set variable's set, if the goals that it depends on now concern nothing else. */
  boolean produceResultSet() {
    int variable = draft.setVariable;
    if (variable < 0 || draft.bound.get(variable) || draft.resultSet != null) {
      return false;
    }
    BitSet linked = new BitSet();
    linked.set(variable);
    BitSet only = Variables.copy(linked);
    List<Goal> part = draft.component(linked);
    if (Variables.without(linked, only).intersects(draft.needed)) {
      return false;
    }
    if (isAlgebra(part, variable)) {
      draft.resultSet = combine(variable, true);
    } else if (loopsOutside(part) && loopsIn(part)) {
      gather(part, variable, only);
    }
    return draft.resultSet != null;
  }

  private boolean isAlgebra(List<Goal> part, int variable) {
    boolean worthwhile = false;
    for (Goal goal : part) {
      if (goal instanceof Goal.Atom atom && atom.isSetOf(variable, draft.bound)) {
        worthwhile |= new AtomPlanner(draft).hasWorthwhileSets(atom, atom.columnOf(variable));
      } else if (goal instanceof Goal.Member && goal.variables.get(variable)) {
        worthwhile = true;
      } else if (!(goal instanceof Goal.Absence absence
          && absence.isSetOf(variable, draft.bound))) {
        return false;
      }
    }
    return worthwhile;
  }

  private boolean loopsOutside(List<Goal> part) {
    List<Goal> others = new ArrayList<>(draft.goals);
    others.removeAll(part);
    return loopsIn(others);
  }

  private static boolean loopsIn(List<Goal> goals) {
    for (Goal goal : goals) {
      if (goal.generates()) {
        return true;
      }
    }
    return false;
  }

  /** Finds the variable's values once, instead of once for each binding of the other loops. */
  private void gather(List<Goal> part, int variable, BitSet only) {
    draft.goals.removeAll(part);
    Draft inner = draft.nested(part, only);
    inner.setVariable = variable;
    List<Step> body = new BodyPlanner(inner).plan();
    String name = draft.names().name(variable);
    String set = draft.rule.setName(name);
    body.add(
        inner.resultSet == null
            ? new Step.Collect(set, name, false)
            : new Step.Collect(set, inner.resultSet, true));
    draft.steps.add(new Step.Gather(set, body));
    draft.resultSet = set;
  }

  /**
   * Spells out a set whose values the next loop or a simpler goal needs. With no next loop, any set
   * will do. A set that only the end needs is kept whole for as long as possible.
   */
  boolean expandOneFor(@Nullable Goal next) {
    int chosen = -1;
    for (Goal goal : draft.goals) {
      int variable = goal.variables.nextSetBit(0);
      if (goal instanceof Goal.Member
          && (next == null || next.variables.get(variable) || isAwaited(variable))
          && (chosen < 0 || chosen == draft.setVariable)) {
        chosen = variable;
      }
    }
    if (chosen >= 0) {
      Goal.Member member = Objects.requireNonNull(draft.memberOf(chosen));
      String set = combine(chosen, false);
      expand(chosen, set);
      if (set.equals(member.set)) {
        member.assumption.steps.add(draft.steps.get(draft.steps.size() - 1));
      }
    }
    return chosen >= 0;
  }

  /** Whether a goal with no loop of its own would be ready if the sets at hand were spelled out. */
  private boolean isAwaited(int variable) {
    BitSet assumed = Variables.copy(draft.bound);
    for (Goal goal : draft.goals) {
      if (goal instanceof Goal.Member) {
        assumed.or(goal.variables);
      }
    }
    for (Goal goal : draft.goals) {
      boolean asSet =
          goal instanceof Goal.Member
              || (variable == draft.setVariable
                  && (goal instanceof Goal.Atom || goal instanceof Goal.Absence)
                  && (isSetOf(goal, variable) || !isOnlyUnbound(goal, variable)));
      if (!asSet && goal.variables.get(variable) && goal.isReady(assumed)) {
        return true;
      }
    }
    return false;
  }

  private boolean isOnlyUnbound(Goal goal, int variable) {
    BitSet unbound = Variables.without(goal.variables, draft.bound);
    return unbound.cardinality() == 1 && unbound.get(variable);
  }

  private boolean isSetOf(Goal goal, int variable) {
    return goal instanceof Goal.Atom atom
        ? atom.isSetOf(variable, draft.bound)
        : goal instanceof Goal.Absence absence && absence.isSetOf(variable, draft.bound);
  }

  /**
   * Where several atoms limit the same last variable, as in a cyclic join, intersects their sets.
   */
  boolean intersectWithOthers(Goal.Atom atom) {
    int variable = Variables.without(atom.variables, draft.bound).nextSetBit(0);
    if (variable < 0 || !atom.isSetOf(variable, draft.bound)) {
      return false;
    }
    int atoms = 0;
    double rowsToCopy = 0;
    for (Goal goal : draft.goals) {
      if (goal instanceof Goal.Atom other && other.isSetOf(variable, draft.bound)) {
        atoms++;
        rowsToCopy +=
            other.table.hasSets(other.columnOf(variable)) ? 0 : (double) other.table.size();
      }
    }
    double setSize = atoms < 2 ? 0 : atom.table.statistics().setSize(atom.columnOf(variable));
    if (setSize < WORTH_INTERSECTING || draft.rows * setSize < 2 * rowsToCopy) {
      return false;
    }
    expand(variable, combine(variable, true));
    return true;
  }

  private void expand(int variable, String set) {
    draft.runsOnce = false;
    draft.steps.add(new Step.Expand(set, draft.names().name(variable)));
    draft.bound.set(variable);
    draft.looped.set(variable);
  }

  /**
   * Meets the goals that are sets of a variable, and names the set that is left. Without {@code
   * copying}, it passes over atoms whose tables are not sets of that column already.
   */
  private String combine(int variable, boolean copying) {
    AtomPlanner atoms = new AtomPlanner(draft);
    for (Goal.Atom atom : atomsOf(variable, copying)) {
      atoms.readSet(atom, variable);
    }
    String result = null;
    Step.SetOperation intersect = Step.SetOperation.INTERSECT_STORED;
    for (Goal goal : List.copyOf(draft.goals)) {
      if (goal instanceof Goal.Member member && member.variables.get(variable)) {
        draft.goals.remove(member);
        if (result == null) {
          result = member.set;
        } else {
          result = combine(variable, result, intersect, member.set);
          intersect = Step.SetOperation.INTERSECT;
        }
      }
    }
    if (result == null) {
      throw new IllegalStateException("no set for " + draft.names().name(variable));
    }
    for (Goal goal : List.copyOf(draft.goals)) {
      if (copying
          && goal instanceof Goal.Absence absence
          && absence.isSetOf(variable, draft.bound)) {
        draft.goals.remove(absence);
        String excluded = atoms.readSetOrEmpty((Goal.Atom) absence.body.get(0), variable);
        result = combine(variable, result, Step.SetOperation.SUBTRACT, excluded);
      }
    }
    return result;
  }

  /** Those whose keys change least often come first, since work on the first set is kept. */
  private List<Goal.Atom> atomsOf(int variable, boolean copying) {
    List<Goal.Atom> atoms = new ArrayList<>();
    for (Goal goal : draft.goals) {
      if (goal instanceof Goal.Atom atom
          && atom.version != Version.DELTA
          && atom.isSetOf(variable, draft.bound)
          && (copying || atom.table.hasSets(atom.columnOf(variable)))) {
        int at = atoms.size();
        while (at > 0 && lastBound(atoms.get(at - 1)) > lastBound(atom)) {
          at--;
        }
        atoms.add(at, atom);
      }
    }
    return atoms;
  }

  /**
   * How late a loop bound one of the atom's variables. Among a row's columns, later ones vary
   * faster.
   */
  private int lastBound(Goal.Atom atom) {
    int place = 0;
    int last = 0;
    for (Step step : draft.steps) {
      if (step instanceof Step.Read read) {
        for (Step.Output output : read.outputs()) {
          place++;
          last = atom.variables.get(draft.names().number(output.name())) ? place : last;
        }
      } else if (step instanceof Step.Expand expand) {
        place++;
        last = atom.variables.get(draft.names().number(expand.value())) ? place : last;
      }
    }
    return last;
  }

  private String combine(int variable, String left, Step.SetOperation operation, String right) {
    String result = draft.rule.setName(draft.names().name(variable));
    draft.steps.add(new Step.Combine(result, left, operation, right));
    return result;
  }
}
