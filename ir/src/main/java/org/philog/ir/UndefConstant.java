package org.philog.ir;

import org.jspecify.annotations.Nullable;

/** {@code undef} or {@code poison}. Made by {@link Constant#undef} and {@link Constant#poison}. */
public final class UndefConstant extends Constant {
  private final boolean isPoison;

  UndefConstant(Type type, boolean isPoison) {
    super(type, NO_OPERANDS);
    this.isPoison = isPoison;
  }

  public boolean isPoison() {
    return isPoison;
  }

  @Override
  public @Nullable Constant element(long index) {
    Type element = elementType(index);
    return element == null ? null : isPoison ? poison(element) : undef(element);
  }

  @Override
  public void appendReference(StringBuilder text) {
    text.append(isPoison ? "poison" : "undef");
  }
}
