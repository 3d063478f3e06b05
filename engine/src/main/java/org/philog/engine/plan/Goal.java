package org.philog.engine.plan;

import java.util.BitSet;
import java.util.List;
import org.philog.engine.core.Comparator;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Term;
import org.philog.engine.table.Table;
import org.philog.engine.table.Version;

/** A condition that a plan still has to meet. Once it is met, all of its variables are bound. */
abstract sealed class Goal {
  /** Its variables, less those local to a body inside it. */
  final BitSet variables;

  /** As in {@link Terms}. */
  final int effects;

  Goal(BitSet variables, int effects) {
    this.variables = variables;
    this.effects = effects;
  }

  /**
   * Whether it can be met now with at most one binding, and so with no loop around what follows.
   */
  boolean isReady(BitSet bound) {
    return Variables.within(variables, bound);
  }

  /** Among ready goals, the lowest rank goes first: the cheapest. */
  abstract int rank();

  /** Whether meeting it takes a loop when it is not ready. */
  boolean generates() {
    return false;
  }

  final boolean has(int effect) {
    return (effects & effect) != 0;
  }

  /** An atom whose terms are simple, with no variable twice. */
  static final class Atom extends Goal {
    /** Its place among the atoms of the rule. */
    final int number;

    final Table table;
    final Version version;
    final List<Term> terms;

    /** The variable of each column, or -1. */
    final int[] variableAt;

    Atom(int number, Table table, Version version, List<Term> terms, Variables names) {
      super(names.of(terms), 0);
      this.number = number;
      this.table = table;
      this.version = version;
      this.terms = terms;
      this.variableAt = new int[terms.size()];
      for (int column = 0; column < variableAt.length; column++) {
        variableAt[column] = names.number(terms.get(column));
      }
    }

    int columnOf(int variable) {
      for (int column = 0; column < variableAt.length; column++) {
        if (variableAt[column] == variable) {
          return column;
        }
      }
      return -1;
    }

    BitSet givenColumns(BitSet bound) {
      BitSet given = new BitSet();
      for (int column = 0; column < variableAt.length; column++) {
        int variable = variableAt[column];
        given.set(
            column,
            variable >= 0 ? bound.get(variable) : !(terms.get(column) instanceof Term.Wildcard));
      }
      return given;
    }

    /** Whether its rows are the set of values that one variable may take, all else being given. */
    boolean isSetOf(int variable, BitSet bound) {
      return variables.get(variable)
          && version != Version.DELTA
          && !table.isMortal()
          && (table.arity() > 1 || table.isFinished())
          && givenColumns(bound).cardinality() == table.arity() - 1
          && !bound.get(variable);
    }

    @Override
    boolean isReady(BitSet bound) {
      return version != Version.DELTA && super.isReady(bound);
    }

    @Override
    int rank() {
      return 3;
    }

    @Override
    boolean generates() {
      return true;
    }
  }

  /** A value lies in a set that an earlier step named. */
  static final class Member extends Goal {
    final String set;
    final Term value;

    /** Of the atom that named the set. */
    final Assumption assumption;

    Member(String set, Term value, Assumption assumption, Variables names) {
      super(names.of(value), 0);
      this.assumption = assumption;
      this.set = set;
      this.value = value;
    }

    @Override
    int rank() {
      return 2;
    }

    @Override
    boolean generates() {
      return true;
    }
  }

  /** A comparison. An equality also binds a variable that stands alone on one side. */
  static final class Test extends Goal {
    final Comparator comparator;
    final Term left;
    final Term right;
    final BitSet leftVariables;
    final BitSet rightVariables;
    private final boolean binds;
    private boolean waitsForLeft;

    Test(Comparator comparator, Term left, Term right, boolean binds, Variables names) {
      super(
          names.of(List.of(left, right)),
          Terms.effects(left) | Terms.effects(right) | effectsOf(comparator));
      this.comparator = comparator;
      this.left = left;
      this.right = right;
      this.binds = binds;
      this.leftVariables = names.of(left);
      this.rightVariables = names.of(right);
    }

    /** Keeps an equality from binding its left side. */
    Test waitingForLeft() {
      waitsForLeft = true;
      return this;
    }

    private static int effectsOf(Comparator comparator) {
      return comparator.readsText() ? Terms.COSTLY : 0;
    }

    @Override
    boolean isReady(BitSet bound) {
      boolean leftKnown = Variables.within(leftVariables, bound);
      boolean rightKnown = Variables.within(rightVariables, bound);
      return (leftKnown && rightKnown)
          || (binds
              && ((leftKnown && right instanceof Term.Variable)
                  || (rightKnown && !waitsForLeft && left instanceof Term.Variable)));
    }

    @Override
    int rank() {
      return has(Terms.COSTLY) ? 5 : 0;
    }
  }

  /** A variable holds a record whose fields are simple terms. */
  static final class Fields extends Goal {
    final Term.Variable record;
    final int recordVariable;
    final List<Term> fields;
    private final BitSet fieldVariables;
    private final boolean complete;

    Fields(Term.Variable record, List<Term> fields, Variables names) {
      super(names.of(fields), Terms.COSTLY | Terms.RECORDS);
      this.record = record;
      this.recordVariable = names.number(record);
      this.fields = fields;
      this.fieldVariables = names.of(fields);
      variables.set(recordVariable);
      boolean wildcard = false;
      for (Term field : fields) {
        wildcard |= field instanceof Term.Wildcard;
      }
      this.complete = !wildcard;
    }

    @Override
    boolean isReady(BitSet bound) {
      return bound.get(recordVariable) || (complete && Variables.within(fieldVariables, bound));
    }

    @Override
    int rank() {
      return 1;
    }
  }

  /** A range, whose result no other goal binds first. */
  static final class Range extends Goal {
    final Literal.Range range;
    final BitSet inputs;

    Range(Literal.Range range, List<Term> limits, Variables names) {
      super(names.of(limits), Terms.effects(limits));
      this.range = range;
      this.inputs = names.of(limits);
      variables.set(names.number(range.result()));
    }

    @Override
    boolean isReady(BitSet bound) {
      return false;
    }

    @Override
    int rank() {
      return 0;
    }

    @Override
    boolean generates() {
      return true;
    }
  }

  /** A body has no match. */
  static final class Absence extends Goal {
    final List<Goal> body;

    Absence(List<Goal> body, BitSet outer) {
      super(outer, effectsOf(body));
      this.body = body;
    }

    /** Whether the body is one atom that lists the values that a variable may not take. */
    boolean isSetOf(int variable, BitSet bound) {
      return body.size() == 1 && body.get(0) instanceof Atom atom && atom.isSetOf(variable, bound);
    }

    @Override
    int rank() {
      return 4;
    }
  }

  /** An aggregate, whose result no other goal binds first. */
  static final class Aggregate extends Goal {
    final Literal.Aggregate aggregate;
    final List<Goal> body;
    final BitSet outer;

    Aggregate(Literal.Aggregate aggregate, List<Goal> body, BitSet outer, Variables names) {
      super(Variables.copy(outer), effectsOf(body) | Terms.effects(aggregate.target()));
      this.aggregate = aggregate;
      this.body = body;
      this.outer = outer;
      variables.set(names.number(aggregate.result()));
    }

    @Override
    boolean isReady(BitSet bound) {
      return Variables.within(outer, bound);
    }

    @Override
    int rank() {
      return 6;
    }
  }

  static int effectsOf(List<Goal> goals) {
    int effects = 0;
    for (Goal goal : goals) {
      effects |= goal.effects;
    }
    return effects;
  }

  static BitSet variablesOf(List<Goal> goals) {
    BitSet all = new BitSet();
    for (Goal goal : goals) {
      all.or(goal.variables);
    }
    return all;
  }
}
