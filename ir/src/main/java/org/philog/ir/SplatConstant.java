package org.philog.ir;

import org.jspecify.annotations.Nullable;

/**
 * A vector written {@code splat (i32 1)}. LLVM before 18 cannot read this form, so rewrites make an
 * {@link AggregateConstant}.
 */
public final class SplatConstant extends Constant {
  private SplatConstant(VectorType type, Constant element) {
    super(type, new Value[] {element});
  }

  public static Constant of(VectorType type, Constant element) {
    return element.isZero() ? zero(type) : unique(new SplatConstant(type, element), "");
  }

  @Override
  public @Nullable Constant element(long index) {
    return elementType(index) == null ? null : (Constant) operands[0];
  }

  @Override
  Constant withOperands(Value[] replaced) {
    return of((VectorType) type, (Constant) replaced[0]);
  }

  @Override
  public void appendReference(StringBuilder text) {
    operands[0].appendTyped(text.append("splat ("));
    text.append(')');
  }
}
