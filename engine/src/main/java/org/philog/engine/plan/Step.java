package org.philog.engine.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Comparator;
import org.philog.engine.core.Kind;
import org.philog.engine.core.Term;
import org.philog.engine.table.Access;
import org.philog.engine.table.PackingSink;

/**
 * One line of a plan. In a list of steps, each runs the rest of the list once for every binding
 * that it finds. Names stand for values or, where a step says so, for sets of values.
 */
public sealed interface Step {
  void accept(Visitor visitor);

  /** Whether the rest of the list may run more than once. */
  default boolean loops() {
    return false;
  }

  /** A column of a relation, and the name that takes its value. */
  record Output(int column, String name) {}

  /** Limits on a sorted column. They are inclusive, and only save work: the tests follow anyway. */
  record Window(@Nullable Term low, @Nullable Term high, boolean descending) {
    static final Window NONE = new Window(null, null, false);
  }

  /** A column that is no part of the key, and the value that it must have. */
  record Expected(int column, Term value) {}

  /**
   * The entries of a table that match {@code key}. {@code set} names an entry's set, if it is
   * wanted.
   */
  record Read(
      Access access,
      List<Term> key,
      Window window,
      List<Expected> expected,
      List<Output> outputs,
      @Nullable String set)
      implements Step {
    @Override
    public boolean loops() {
      return access.method() != Access.Method.FIND;
    }

    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  /** Names the set of a key, which is empty if the table lacks the key. */
  record ReadSetOrEmpty(Access access, List<Term> key, String set) implements Step {
    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  /** Each value of a set. */
  record Expand(String set, String value) implements Step {
    @Override
    public boolean loops() {
      return true;
    }

    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  record Contains(String set, Term value) implements Step {
    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  record Size(String set, String result) implements Step {
    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  /** A set from two others. It goes on only if the result has values. */
  record Combine(String result, String left, SetOperation operation, String right) implements Step {
    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  /** The ways to combine sets. */
  enum SetOperation {
    SUBTRACT,
    INTERSECT,
    /** The left set belongs to a table, so work on it can be kept. */
    INTERSECT_STORED
  }

  /** A set that {@code body} fills. It goes on only if the set has values. */
  record Gather(String set, List<Step> body) implements Step {
    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  /** Ends the body of a {@link Gather}: adds a value, or with {@code whole} a set. */
  record Collect(String set, String added, boolean whole) implements Step {
    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  record Bind(String name, Term value) implements Step {
    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  record Filter(Comparator comparator, Term left, Term right) implements Step {
    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  /** Takes fields from a record that is not nil. */
  record Unpack(Term record, int arity, List<Output> fields) implements Step {
    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  /** Names the record with these fields, if it was ever made. */
  record FindRecord(String name, List<Term> fields) implements Step {
    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  record Range(String name, Kind kind, Term from, Term to, @Nullable Term step) implements Step {
    /** How many values it has, if it goes up by one between constants; otherwise 0. */
    public long length() {
      return kind == Kind.NUMBER
              && step == null
              && from instanceof Term.Constant low
              && to instanceof Term.Constant high
              && low.bits() < high.bits()
          ? Math.max(0, high.bits() - low.bits())
          : 0;
    }

    @Override
    public boolean loops() {
      return true;
    }

    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  /** Goes on, once, if {@code body} reaches its end; when negated, if it does not. */
  record Exists(List<Step> body, boolean negated) implements Step {
    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  /**
   * Starts {@code total} at {@code initial} and runs {@code body}, which ends in {@link
   * Accumulate}. With no initial value it goes on only if the body matched.
   *
   * @param matches names the number of matches
   * @param firstOnly whether the first match settles the result
   */
  record Fold(
      String total, String matches, @Nullable Term initial, boolean firstOnly, List<Step> body)
      implements Step {
    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  /**
   * Sets the total of the nearest fold to {@code next}, or to {@code first} if it has no value yet.
   */
  record Accumulate(Term first, Term next) implements Step {
    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  /** May skip a binding of these names that came before: in this run or, if lasting, in any. */
  record SkipRepeats(List<String> names, boolean lasting) implements Step {
    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  /**
   * Writes a row. With {@code packsLater}, its records go as their fields, for the writer to pack.
   */
  record Emit(List<Term> row, boolean packsLater) implements Step {

    /** The values that are written. */
    public List<Term> values() {
      return packsLater ? PackingSink.leaves(row) : row;
    }

    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  /** Writes a value under a key of a table of sets. */
  record EmitValue(List<Term> key, Term value) implements Step {
    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  /** Writes a whole set under a key of a table of sets. */
  record EmitSet(List<Term> key, String set) implements Step {
    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  /** Covers every kind of step. */
  interface Visitor {
    void visit(Read step);

    void visit(ReadSetOrEmpty step);

    void visit(Expand step);

    void visit(Contains step);

    void visit(Size step);

    void visit(Combine step);

    void visit(Gather step);

    void visit(Collect step);

    void visit(Bind step);

    void visit(Filter step);

    void visit(Unpack step);

    void visit(FindRecord step);

    void visit(Range step);

    void visit(Exists step);

    void visit(Fold step);

    void visit(Accumulate step);

    void visit(SkipRepeats step);

    void visit(Emit step);

    void visit(EmitValue step);

    void visit(EmitSet step);
  }
}
