package org.philog.engine.plan;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Comparator;
import org.philog.engine.core.Term;
import org.philog.engine.table.Access;
import org.philog.engine.table.Columns;
import org.philog.engine.table.Table;
import org.philog.engine.table.Version;

/** Chooses how to read an atom: from rows or sets, by scan, index or sorted index. */
final class AtomPlanner {
  /** Sets smaller than this cost more to keep than they save. */
  static final double WORTHWHILE_SET = 4;

  private static final double WORTH_SORTING = 16;

  private static final double SEARCHES_WORTH_A_SORT = 64;

  private final Draft draft;

  AtomPlanner(Draft draft) {
    this.draft = draft;
  }

  /** Meets an atom. If it is read as sets, a member goal takes over the set's column. */
  void read(Goal.Atom atom) {
    draft.goals.remove(atom);
    BitSet given = atom.givenColumns(draft.bound);
    Limits limits = atom.version == Version.DELTA ? null : limits(atom, given);
    read(atom, given, limits == null ? setColumn(atom, given) : -1, limits);
  }

  /** Meets an atom by reading one column as sets. */
  void readSet(Goal.Atom atom, int variable) {
    draft.goals.remove(atom);
    read(atom, atom.givenColumns(draft.bound), atom.columnOf(variable), null);
  }

  /** Names the set that a negated atom rules out. */
  String readSetOrEmpty(Goal.Atom atom, int variable) {
    int[] keyColumns = Columns.toArray(atom.givenColumns(draft.bound));
    Access access = new Access(atom.table, Version.ALL, atom.columnOf(variable), keyColumns);
    String set = draft.rule.setName(draft.names().name(variable));
    draft.steps.add(new Step.ReadSetOrEmpty(access, key(atom, keyColumns), set));
    return set;
  }

  /**
   * Whether a column's sets are large: in the table as a whole, or for the keys that will be asked
   * for.
   */
  boolean hasWorthwhileSets(Goal.Atom atom, int column) {
    Table table = atom.table;
    if (table.isMortal() || (table.arity() < 2 && !table.isFinished())) {
      return false;
    }
    if (table.setColumn() == column || table.statistics().setSize(column) >= WORTHWHILE_SET) {
      return true;
    }
    BitSet given = atom.givenColumns(draft.bound);
    return given.cardinality() == table.arity() - 1
        && !given.get(column)
        && draft.rule.feedback.fanOut(atom.number, given) >= WORTHWHILE_SET;
  }

  private @Nullable Limits limits(Goal.Atom atom, BitSet given) {
    Limits limits = Limits.find(atom, draft.goals, draft.bound);
    FoldPlanner.Extreme extreme = draft.extreme;
    if (extreme != null
        && limits != null
        && atom.variableAt[limits.column()] != extreme.variable()) {
      draft.extreme = null;
    }
    // A sort pays only when it is searched many times.
    return limits != null
            && draft.rows > SEARCHES_WORTH_A_SORT
            && atom.table.statistics().groupSize(given) > WORTH_SORTING
        ? limits
        : null;
  }

  private int setColumn(Goal.Atom atom, BitSet given) {
    Table table = atom.table;
    int own = table.setColumn();
    // One column is tested in a bitmap, which is far smaller than a table of row numbers.
    if (table.arity() == 1
        && table.isFinished()
        && given.get(0)
        && (table.hasSets(0) || !table.hasIndex(new int[] {0}))) {
      return 0;
    }
    if (atom.version == Version.DELTA || given.cardinality() == table.arity()) {
      return own;
    }
    int wanted = draft.setVariable < 0 ? -1 : atom.columnOf(draft.setVariable);
    if (wanted >= 0 && !given.get(wanted) && hasWorthwhileSets(atom, wanted)) {
      return wanted;
    }
    if (own < 0
        && given.isEmpty()
        && table.arity() == 2
        && startsCycle(atom)
        && hasWorthwhileSets(atom, 1)) {
      return 1;
    }
    if (own < 0 || !given.get(own)) {
      return own;
    }
    int free = given.previousClearBit(table.arity() - 1);
    return table.hasSets(free) || hasWorthwhileSets(atom, free) ? free : -1;
  }

  /**
   * Whether two sets will be intersected for each row. Taking rows by key then holds one of them
   * still.
   */
  private boolean startsCycle(Goal.Atom atom) {
    BitSet bound = Variables.copy(draft.bound);
    bound.or(atom.variables);
    BitSet seen = new BitSet();
    for (Goal goal : draft.goals) {
      int variable = Variables.without(goal.variables, bound).nextSetBit(0);
      if (variable >= 0 && goal instanceof Goal.Atom other && other.isSetOf(variable, bound)) {
        if (seen.get(variable)) {
          return true;
        }
        seen.set(variable);
      }
    }
    return false;
  }

  private void read(Goal.Atom atom, BitSet given, int setColumn, @Nullable Limits limits) {
    BitSet keyColumns = atom.version == Version.DELTA ? new BitSet() : Variables.copy(given);
    if (setColumn >= 0) {
      keyColumns.clear(setColumn);
    }
    BitSet tested = new BitSet();
    if (limits == null && keyColumns.cardinality() < atom.table.arity() - (setColumn < 0 ? 0 : 1)) {
      BitSet narrow = new KeyChoice(draft, atom).among(keyColumns);
      tested = Variables.without(keyColumns, narrow);
      keyColumns = narrow;
    }
    int[] keys = Columns.toArray(keyColumns);
    Access access =
        limits == null
            ? new Access(atom.table, atom.version, setColumn, keys)
            : new Access(atom.table, atom.version, -1, keys, limits.column(), limits.order());
    Assumption assumption =
        new Assumption(atom.number, given, draft.estimates.fanOut(atom, draft.bound, draft.joined));
    draft.joined.set(atom.number);
    // With a narrower key, what the counts show is the rows of that key.
    Assumption counted =
        tested.isEmpty()
            ? assumption
            : new Assumption(
                atom.number,
                Variables.without(given, tested),
                KeyChoice.SHORT_RUN * Math.max(1, assumption.fanOut));
    if (atom.version != Version.DELTA && (tested.isEmpty() || keys.length > 0)) {
      draft.rule.assumptions.add(counted);
    }
    if (access.method() != Access.Method.FIND || setColumn >= 0) {
      double fanOut =
          given.isEmpty() || atom.version == Version.DELTA
              ? (double) access.rows()
              : Math.max(1, assumption.fanOut);
      draft.multiply(fanOut);
      draft.rule.widestLoop =
          Math.max(draft.rule.widestLoop, atom.version == Version.DELTA ? 0 : fanOut);
    }

    BitSet live = draft.live();
    List<Step.Output> outputs = new ArrayList<>();
    List<Step.Expected> expected = new ArrayList<>();
    List<Step> tests = new ArrayList<>();
    for (int column = 0; column < atom.table.arity(); column++) {
      if (tested.get(column)) {
        Term.Variable actual = draft.names().fresh();
        outputs.add(new Step.Output(column, actual.name()));
        tests.add(new Step.Filter(Comparator.EQUAL, actual, atom.terms.get(column)));
      } else if (column != setColumn && !keyColumns.get(column)) {
        takeColumn(atom, column, given, live, outputs, expected);
      }
    }
    String set = setColumn < 0 ? null : takeSet(atom, setColumn, counted, live);
    Step read = new Step.Read(access, key(atom, keys), window(limits), expected, outputs, set);
    draft.steps.add(read);
    draft.steps.addAll(tests);
    counted.steps.add(read);
  }

  private Step.Window window(@Nullable Limits limits) {
    return limits == null
        ? Step.Window.NONE
        : new Step.Window(
            limits.low(), limits.high(), draft.extreme != null && draft.extreme.greatest());
  }

  private void takeColumn(
      Goal.Atom atom,
      int column,
      BitSet given,
      BitSet live,
      List<Step.Output> outputs,
      List<Step.Expected> expected) {
    int variable = atom.variableAt[column];
    if (given.get(column)) {
      expected.add(new Step.Expected(column, atom.terms.get(column)));
    } else if (variable >= 0 && live.get(variable)) {
      outputs.add(new Step.Output(column, draft.names().name(variable)));
      draft.bound.set(variable);
      draft.looped.set(variable);
    } else {
      draft.ignoresColumns = true;
    }
  }

  /** No stored set is empty, so one whose values nobody uses needs no look. */
  private @Nullable String takeSet(Goal.Atom atom, int column, Assumption assumption, BitSet live) {
    int variable = atom.variableAt[column];
    if (!assumption.given.get(column) && (variable < 0 || !live.get(variable))) {
      return null;
    }
    String set = draft.rule.setName(variable < 0 ? "" : draft.names().name(variable));
    draft.goals.add(new Goal.Member(set, atom.terms.get(column), assumption, draft.names()));
    return set;
  }

  private static List<Term> key(Goal.Atom atom, int[] columns) {
    List<Term> key = new ArrayList<>();
    for (int column : columns) {
      key.add(atom.terms.get(column));
    }
    return key;
  }
}
