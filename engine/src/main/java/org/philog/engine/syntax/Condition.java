package org.philog.engine.syntax;

import java.util.List;
import org.philog.engine.core.Location;

/** One part of a conjunction. The parser multiplies disjunctions out, and moves negation inward. */
public sealed interface Condition {
  Location location();

  /** Its arguments, or its two sides. */
  List<Expr> arguments();

  Condition with(List<Expr> others);

  /** {@code relation(...)} or {@code !relation(...)}. */
  record Atom(String relation, List<Expr> arguments, boolean negated, Location location)
      implements Condition {
    @Override
    public Atom with(List<Expr> others) {
      return new Atom(relation, others, negated, location);
    }
  }

  /** An infix comparison, or {@code match} or {@code contains} with or without {@code !}. */
  record Test(String operator, List<Expr> arguments, Location location) implements Condition {
    public static Test equality(Expr left, Expr right) {
      return new Test("=", List.of(left, right), right.location());
    }

    @Override
    public Test with(List<Expr> others) {
      return new Test(operator, others, location);
    }

    public Expr left() {
      return arguments.get(0);
    }

    public Expr right() {
      return arguments.get(1);
    }

    public boolean isEquality() {
      return operator.equals("=");
    }
  }
}
