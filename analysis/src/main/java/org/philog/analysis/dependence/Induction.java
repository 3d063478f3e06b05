package org.philog.analysis.dependence;

import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.ScalarEvolution;
import org.philog.analysis.scev.expr.Recurrence;
import org.philog.analysis.scev.flow.Loop;
import org.philog.ir.Phi;
import org.philog.ir.Value;

/**
 * A phi of a loop's header with a fixed step: it enters as {@code start} and goes on as {@code
 * next}.
 */
record Induction(Loop loop, Value start, Value next) {
  static @Nullable Induction of(ScalarEvolution evolution, Phi phi) {
    if (!(evolution.expression(phi) instanceof Recurrence recurrence)
        || !recurrence.isAffine()
        || !recurrence.loop().headerBlock().equals(phi.block())) {
      return null;
    }
    Value start = null;
    Value next = null;
    for (int i = 0; i < phi.incomingCount(); i++) {
      Value value = phi.incomingValue(i);
      boolean inside = recurrence.loop().contains(evolution.flow().site(phi.incomingBlock(i)));
      Value earlier = inside ? next : start;
      if (earlier != null && !earlier.equals(value)) {
        return null;
      }
      next = inside ? value : next;
      start = inside ? start : value;
    }
    return start == null || next == null ? null : new Induction(recurrence.loop(), start, next);
  }
}
