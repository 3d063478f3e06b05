package org.philog.analysis.lsr.search;

import org.jspecify.annotations.Nullable;
import org.philog.analysis.lsr.model.Cost;
import org.philog.analysis.lsr.model.Linear;

/** A value that a solution keeps through the loop: an induction variable, or an invariant. */
public final class Register {
  private final Linear value;
  final int number;
  final Cost cost;

  /** For a variable, the register that holds a step which is no immediate. */
  final @Nullable Register step;

  Register(Linear value, int number, Cost cost, @Nullable Register step) {
    this.value = value;
    this.number = number;
    this.cost = cost;
    this.step = step;
  }

  public Linear value() {
    return value;
  }

  public boolean isVariable() {
    return !value.isInvariant();
  }

  @Override
  public String toString() {
    return "reg(" + value + ")";
  }
}
