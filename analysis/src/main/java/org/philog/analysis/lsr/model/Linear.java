package org.philog.analysis.lsr.model;

import org.jspecify.annotations.Nullable;
import org.philog.analysis.lsr.recipe.Sum;

/** What is {@code start + k * step} on iteration {@code k} of a loop. The step is an integer. */
public record Linear(Sum start, Sum step) {
  public static Linear invariant(Sum value) {
    return new Linear(value, Sum.of(value.width(), 0));
  }

  public int width() {
    return start.width();
  }

  public boolean isPointer() {
    return start.isPointer();
  }

  public boolean isInvariant() {
    return step.isZero();
  }

  /** The same sequence from its second value on. */
  public Linear next() {
    return new Linear(start.plus(step, 1), step);
  }

  public Linear withStart(Sum other) {
    return new Linear(other, step);
  }

  // Written out, as the generated ones are slow to start.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Linear that && start.equals(that.start) && step.equals(that.step);
  }

  @Override
  public int hashCode() {
    return start.hashCode() * 31 + step.hashCode();
  }

  @Override
  public String toString() {
    return isInvariant() ? start.toString() : "{" + start + ",+," + step + "}";
  }
}
