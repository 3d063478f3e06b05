package org.philog.ir;

import org.jspecify.annotations.Nullable;

/** An aggregate or vector {@code zeroinitializer}. Made by {@link Constant#zero}. */
public final class ZeroConstant extends Constant {
  ZeroConstant(Type type) {
    super(type, NO_OPERANDS);
  }

  @Override
  public boolean isZero() {
    return true;
  }

  @Override
  public @Nullable Constant element(long index) {
    Type element = elementType(index);
    return element == null ? null : zero(element);
  }

  @Override
  public void appendReference(StringBuilder text) {
    text.append("zeroinitializer");
  }
}
