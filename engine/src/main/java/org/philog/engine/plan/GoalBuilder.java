package org.philog.engine.plan;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.philog.engine.core.Comparator;
import org.philog.engine.core.Fold;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Term;
import org.philog.engine.table.Table;
import org.philog.engine.table.Version;

/**
 * Flattens a body into goals. An expression inside an atom or record becomes a fresh variable and
 * an equality, so that the planner may use it as a key or as a test, whichever comes first.
 */
final class GoalBuilder {
  private final RuleContext rule;
  private final Variables names;
  private final boolean namesWildcards;
  private final List<Goal> goals = new ArrayList<>();

  /**
   * With {@code namesWildcards}, rows that differ only under a wildcard give different bindings.
   */
  GoalBuilder(RuleContext rule, boolean namesWildcards) {
    this.rule = rule;
    this.names = rule.names;
    this.namesWildcards = namesWildcards;
  }

  /**
   * The goals of a body.
   *
   * @param delta the literal that reads the last round's rows, or -1; atoms before it read older
   *     ones
   * @param used the variables that matter outside the body
   */
  List<Goal> build(List<Literal> body, int delta, BitSet used) {
    List<Literal> tests = new ArrayList<>();
    for (Literal literal : body) {
      if (literal instanceof Literal.Comparison) {
        tests.add(literal);
      }
    }
    for (int at = 0; at < body.size(); at++) {
      if (body.get(at) instanceof Literal.Atom atom) {
        boolean old = at < delta && !table(atom).isFinished();
        addAtom(
            atom,
            Terms.withConstants(atom, tests),
            at == delta ? Version.DELTA : old ? Version.OLD : Version.ALL);
      }
    }
    BitSet inAtoms = Goal.variablesOf(goals);
    for (Literal literal : body) {
      if (literal instanceof Literal.Comparison comparison) {
        addComparison(comparison, inAtoms);
      } else if (literal instanceof Literal.Negation negation) {
        List<Goal> inner =
            new GoalBuilder(rule, false).build(List.of(negation.atom()), -1, new BitSet());
        goals.add(new Goal.Absence(inner, names.of(negation.atom().terms())));
      } else if (literal instanceof Literal.Range range) {
        addRange(range);
      }
    }
    for (Literal literal : body) {
      if (literal instanceof Literal.Aggregate aggregate) {
        addAggregate(aggregate, body, used);
      }
    }
    return goals;
  }

  private Table table(Literal.Atom atom) {
    return Objects.requireNonNull(rule.tables.get(atom.relation()), atom.relation());
  }

  private void addAtom(Literal.Atom atom, List<Term> written, Version version) {
    List<Term> terms = new ArrayList<>();
    for (Term term : written) {
      terms.add(namesWildcards && term instanceof Term.Wildcard ? names.fresh() : term);
    }
    Goal.Atom goal =
        new Goal.Atom(rule.atoms.size(), table(atom), version, simplified(terms), names);
    rule.atoms.add(goal);
    goals.add(goal);
  }

  private List<Term> simplified(List<Term> terms) {
    List<Term> simple = new ArrayList<>();
    BitSet seen = new BitSet();
    for (Term term : terms) {
      int variable = names.number(term);
      if (variable >= 0 ? seen.get(variable) : !Terms.isSimple(term)) {
        simple.add(named(term));
      } else {
        simple.add(term);
        if (variable >= 0) {
          seen.set(variable);
        }
      }
    }
    return simple;
  }

  private Term.Variable named(Term term) {
    Term.Variable name = names.fresh();
    addEquality(name, term);
    return name;
  }

  /** A variable that only a range or aggregate binds, and that {@code result} then equals. */
  private Term.Variable generated(Term.Variable result) {
    Term.Variable name = names.fresh();
    goals.add(new Goal.Test(Comparator.EQUAL, name, result, true, names).waitingForLeft());
    return name;
  }

  private void addEquality(Term left, Term right) {
    if (left instanceof Term.Wildcard || right instanceof Term.Wildcard) {
      return;
    }
    if (right instanceof Term.Pack pack) {
      Term.Variable record = left instanceof Term.Variable variable ? variable : named(left);
      goals.add(new Goal.Fields(record, simplified(pack.fields()), names));
    } else if (left instanceof Term.Pack pack) {
      addEquality(/* left= */ right, /* right= */ pack);
    } else {
      goals.add(new Goal.Test(Comparator.EQUAL, left, right, true, names));
    }
  }

  private void addComparison(Literal.Comparison comparison, BitSet inAtoms) {
    Term left = comparison.left();
    Term right = comparison.right();
    if (comparison.comparator() == Comparator.EQUAL) {
      addEquality(left, right);
      return;
    }
    // Equal floats may differ in their bits, so one is no key for looking up the other.
    boolean binds =
        comparison.comparator() == Comparator.FLOAT_EQUAL
            && (isFree(left, inAtoms) || isFree(right, inAtoms));
    goals.add(new Goal.Test(comparison.comparator(), left, right, binds, names));
  }

  private boolean isFree(Term term, BitSet inAtoms) {
    return term instanceof Term.Variable && !inAtoms.get(names.number(term));
  }

  private void addRange(Literal.Range range) {
    List<Term> limits =
        range.step() == null
            ? List.of(range.from(), range.to())
            : List.of(range.from(), range.to(), range.step());
    Literal.Range own =
        new Literal.Range(
            generated(range.result()), range.kind(), range.from(), range.to(), range.step());
    goals.add(new Goal.Range(own, limits, names));
  }

  private void addAggregate(Literal.Aggregate aggregate, List<Literal> enclosing, BitSet used) {
    BitSet outer = new BitSet();
    for (String name : aggregate.outer()) {
      outer.set(names.number(name));
    }
    BitSet usedInside = names.of(aggregate.target());
    usedInside.or(outer);
    if (takeZeroTest(aggregate, enclosing, used)) {
      goals.add(
          new Goal.Absence(
              new GoalBuilder(rule, false).build(aggregate.body(), -1, usedInside), outer));
      return;
    }
    GoalBuilder inner = new GoalBuilder(rule, FoldPlanner.countsMatches(aggregate.fold()));
    List<Goal> body = inner.build(aggregate.body(), -1, usedInside);
    Literal.Aggregate own =
        new Literal.Aggregate(
            generated(aggregate.result()),
            aggregate.fold(),
            aggregate.target(),
            aggregate.body(),
            aggregate.outer());
    goals.add(new Goal.Aggregate(own, body, outer, names));
  }

  /** If a count is only compared with 0, which one match settles, removes that comparison. */
  private boolean takeZeroTest(Literal.Aggregate aggregate, List<Literal> enclosing, BitSet used) {
    int result = names.number(aggregate.result());
    if (aggregate.fold() != Fold.Builtin.COUNT || used.get(result)) {
      return false;
    }
    int aggregatesWithResult = 0;
    for (Literal literal : enclosing) {
      if (literal instanceof Literal.Aggregate each
          && (each.outer().contains(names.name(result)) || names.number(each.result()) == result)) {
        aggregatesWithResult++;
      }
    }
    List<Goal> users = new ArrayList<>();
    for (Goal goal : goals) {
      if (goal.variables.get(result)) {
        users.add(goal);
      }
    }
    return aggregatesWithResult == 1
        && users.size() == 1
        && users.get(0) instanceof Goal.Test test
        && test.comparator == Comparator.EQUAL
        && ((isZero(test.left) && test.right instanceof Term.Variable)
            || (isZero(test.right) && test.left instanceof Term.Variable))
        && goals.remove(test);
  }

  private static boolean isZero(Term term) {
    return term instanceof Term.Constant constant && constant.bits() == 0;
  }
}
