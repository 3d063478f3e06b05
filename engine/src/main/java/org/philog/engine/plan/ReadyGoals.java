package org.philog.engine.plan;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.philog.engine.core.Comparator;
import org.philog.engine.core.Term;

/** Plans the goals that need no loop around what follows them. */
final class ReadyGoals {
  private final Draft draft;

  ReadyGoals(Draft draft) {
    this.draft = draft;
  }

  /** The goal has been taken from the draft. */
  void meet(Goal goal) {
    if (goal instanceof Goal.Test test) {
      test(test);
    } else if (goal instanceof Goal.Member member) {
      Step test = new Step.Contains(member.set, member.value);
      draft.steps.add(test);
      member.assumption.steps.add(test);
    } else if (goal instanceof Goal.Fields fields) {
      fields(fields);
    } else if (goal instanceof Goal.Atom atom) {
      atom(atom);
    } else if (goal instanceof Goal.Absence absence) {
      draft.steps.add(new Step.Exists(BodyPlanner.planTest(draft, absence.body), true));
    } else {
      new FoldPlanner(draft, (Goal.Aggregate) goal).plan();
    }
  }

  private void test(Goal.Test test) {
    if (test.left instanceof Term.Variable variable && !draft.isKnown(variable)) {
      draft.steps.add(new Step.Bind(variable.name(), test.right));
    } else if (test.right instanceof Term.Variable variable && !draft.isKnown(variable)) {
      draft.steps.add(new Step.Bind(variable.name(), test.left));
    } else {
      draft.steps.add(new Step.Filter(test.comparator, test.left, test.right));
    }
  }

  private void atom(Goal.Atom atom) {
    if (atom.givenColumns(draft.bound).cardinality() == atom.table.arity()
        && atom.table.arity() > 0) {
      new AtomPlanner(draft).read(atom);
    } else {
      Draft test = draft.nested(List.of(atom), new BitSet());
      new AtomPlanner(test).read(atom);
      draft.steps.add(new Step.Exists(new BodyPlanner(test).plan(), false));
    }
  }

  private void fields(Goal.Fields goal) {
    if (draft.bound.get(goal.recordVariable)) {
      unpack(goal);
    } else if (isLookedUp(goal.recordVariable)) {
      draft.steps.add(new Step.FindRecord(goal.record.name(), goal.fields));
    } else {
      draft.steps.add(new Step.Bind(goal.record.name(), new Term.Pack(goal.fields)));
    }
  }

  /** Whether a table must hold the record, so that one which was never made cannot match. */
  private boolean isLookedUp(int record) {
    for (Goal other : draft.goals) {
      if ((other instanceof Goal.Atom || other instanceof Goal.Member)
          && other.variables.get(record)) {
        return true;
      }
    }
    return false;
  }

  private void unpack(Goal.Fields goal) {
    List<Step.Output> outputs = new ArrayList<>();
    List<Step> tests = new ArrayList<>();
    for (int at = 0; at < goal.fields.size(); at++) {
      Term field = goal.fields.get(at);
      if (draft.isKnown(field)) {
        Term.Variable actual = draft.names().fresh();
        outputs.add(new Step.Output(at, actual.name()));
        tests.add(new Step.Filter(Comparator.EQUAL, actual, field));
      } else if (field instanceof Term.Variable variable) {
        outputs.add(new Step.Output(at, variable.name()));
      }
    }
    draft.steps.add(new Step.Unpack(goal.record, goal.fields.size(), outputs));
    draft.steps.addAll(tests);
  }
}
