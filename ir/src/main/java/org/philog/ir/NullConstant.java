package org.philog.ir;

/** The pointer {@code null}, or the token {@code none}. Made by {@link Constant#zero}. */
public final class NullConstant extends Constant {
  NullConstant(Type type) {
    super(type, NO_OPERANDS);
  }

  @Override
  public boolean isZero() {
    return true;
  }

  @Override
  public void appendReference(StringBuilder text) {
    text.append(type.isPointer() ? "null" : "none");
  }
}
