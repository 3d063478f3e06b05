package org.philog.analysis.scev.expr;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.bits.Bits;

/** An integer constant. */
public final class Constant extends Expr {
  private final Bits value;

  Constant(Bits value) {
    super(Kind.CONSTANT, value.width(), List.of(), null);
    this.value = value;
  }

  public Bits value() {
    return value;
  }

  @Override
  public Bits constant() {
    return value;
  }

  @Override
  public @Nullable Unknown pointerBase() {
    return null;
  }
}
