package org.philog.analysis.scev.expr;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.flow.Loop;

/**
 * A chain of recurrences (Bachmann, Wang and Zima, 1994). On iteration {@code k} of its loop,
 * counted from 0, {@code {a,+,b,+,c}} is {@code a + b*C(k,1) + c*C(k,2)}. After the loop it keeps
 * the value of the last iteration. The operands are invariant in the loop, and the last is not
 * zero.
 */
public final class Recurrence extends Expr {
  private final Loop loop;

  Recurrence(List<Expr> operands, Loop loop) {
    super(Kind.RECURRENCE, operands.get(0).width(), operands, loop.header());
    this.loop = loop;
  }

  public Loop loop() {
    return loop;
  }

  public Expr start() {
    return operand(0);
  }

  /**
   * The first step: that of every iteration, if the recurrence is affine. See {@link Algebra#step}.
   */
  public Expr firstStep() {
    return operand(1);
  }

  public boolean isAffine() {
    return operands().size() == 2;
  }

  @Override
  public @Nullable Unknown pointerBase() {
    return start().pointerBase();
  }
}
