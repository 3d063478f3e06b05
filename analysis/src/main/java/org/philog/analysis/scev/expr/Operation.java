package org.philog.analysis.scev.expr;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A cast, sum, product, quotient, minimum or maximum of its operands; or {@code vscale}. */
public final class Operation extends Expr {
  private final @Nullable Unknown pointerBase;

  Operation(Kind kind, int width, List<Expr> operands) {
    super(kind, width, operands, null);
    Unknown base = null;
    for (int i = 0; kind == Kind.ADD && base == null && i < operands.size(); i++) {
      base = operands.get(i).pointerBase();
    }
    pointerBase = base;
  }

  @Override
  public @Nullable Unknown pointerBase() {
    return pointerBase;
  }
}
