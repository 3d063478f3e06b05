package org.philog.engine.core;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression that stands for one value. */
public sealed interface Term {
  /** Matches anything. It stands only in a body's atom or record pattern. */
  Term ANY = new Wildcard();

  /** A variable. Within a rule, equal names mean the same variable, inside aggregates too. */
  record Variable(String name) implements Term {}

  /** The type of {@link #ANY}. */
  record Wildcard() implements Term {}

  /** A number, the bits of a float, or 0 for {@code nil}. */
  record Constant(long bits, @Nullable String spelling) implements Term {
    /** A signed number, which needs no spelling to be printed. */
    public Constant(long bits) {
      this(bits, null);
    }
  }

  /** A symbol. */
  record Text(String text) implements Term {}

  /** A built-in functor. */
  record Operation(Operator operator, List<Term> operands) implements Term {}

  /** A record: built where its fields are bound, and otherwise matched. It never matches nil. */
  record Pack(List<Term> fields) implements Term {}

  /** A functor that Java implements. */
  record Call(String name, ExternalFunction function, List<Term> arguments) implements Term {}
}
