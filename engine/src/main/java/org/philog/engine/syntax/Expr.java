package org.philog.engine.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Location;

/** An expression as it was written. */
public sealed interface Expr {
  /** The functor that gives the iteration of a recursion. */
  String ITERATION = "recursive_iteration_cnt";

  Location location();

  /** A named variable. */
  record Variable(String name, Location location) implements Expr {}

  /** {@code _}. */
  record Wildcard(Location location) implements Expr {}

  /** A number, whose type its use decides unless it has a point or ends in {@code u}. */
  record Numeral(String text, Location location) implements Expr {}

  /** A string constant. */
  record Text(String text, Location location) implements Expr {}

  /** What a compound is, and so what its name means. */
  enum Form {
    /** An operator or built-in functor. */
    FUNCTOR,
    /** {@code @name(...)}. */
    USER_FUNCTOR,
    /** {@code [...]}, which has no name. */
    RECORD,
    /** {@code nil}. */
    NIL,
    /** {@code $Name(...)}. */
    BRANCH,
    /** {@code as(value, Name)}. */
    CAST
  }

  /** Any expression that is made of others. */
  record Compound(Form form, String name, List<Expr> arguments, Location location) implements Expr {
    public Compound with(List<Expr> others) {
      return new Compound(form, name, others, location);
    }

    /** Whether a value can be taken apart to bind the arguments. */
    public boolean isPattern() {
      return form == Form.RECORD || form == Form.BRANCH;
    }
  }

  /**
   * {@code fold target : { body }}. The target of a count is 1.
   *
   * @param initial the first value of a user's aggregate, whose {@code fold} names a functor
   */
  record Aggregate(
      String fold, @Nullable Expr initial, Expr target, List<Condition> body, Location location)
      implements Expr {}
}
