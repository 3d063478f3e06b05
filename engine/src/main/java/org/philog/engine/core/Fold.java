package org.philog.engine.core;

/** What an aggregate computes. Minimum, maximum and mean have no value over no rows. */
public sealed interface Fold {
  /** The folds of the language. A mean's target and result are floats. */
  enum Builtin implements Fold {
    COUNT,
    SUM,
    FLOAT_SUM,
    MIN,
    UNSIGNED_MIN,
    FLOAT_MIN,
    SYMBOL_MIN,
    MAX,
    UNSIGNED_MAX,
    FLOAT_MAX,
    SYMBOL_MAX,
    MEAN
  }

  /** Starts at {@code initial} and applies {@code step} to the result so far and each target. */
  record External(String name, ExternalFunction step, Term initial) implements Fold {}
}
