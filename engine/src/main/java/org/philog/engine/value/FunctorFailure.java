package org.philog.engine.value;

/** A functor has no value for its operands. The evaluator adds the rule's place. */
public final class FunctorFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  public FunctorFailure(String cause) {
    super(cause, null, false, false);
  }
}
