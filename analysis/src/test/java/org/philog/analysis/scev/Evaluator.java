package org.philog.analysis.scev;

import java.util.function.ToLongFunction;
import org.philog.analysis.scev.expr.Constant;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.expr.Kind;
import org.philog.analysis.scev.expr.Recurrence;
import org.philog.analysis.scev.expr.Unknown;
import org.philog.ir.Value;

/** Computes an expression of up to 62 bits from its unknowns' values and its loops' iterations. */
record Evaluator(ToLongFunction<Value> values, long[] iterations) {
  /** The unsigned value. */
  long of(Expr expr) {
    return Machine.unsigned(compute(expr), expr.width());
  }

  long read(Expr expr, boolean signed) {
    return Machine.read(compute(expr), expr.width(), signed);
  }

  private long compute(Expr expr) {
    if (expr instanceof Constant constant) {
      return constant.value().toLong(false);
    }
    if (expr instanceof Unknown unknown) {
      return values.applyAsLong(unknown.value());
    }
    if (expr instanceof Recurrence recurrence) {
      return ofRecurrence(recurrence);
    }
    Kind kind = expr.kind();
    long result = read(expr.operand(0), kind.isSigned());
    for (int i = 1; i < expr.operands().size(); i++) {
      long next = read(expr.operand(i), kind.isSigned());
      result =
          switch (kind) {
            case ADD -> result + next;
            case MULTIPLY -> result * next;
            case DIVIDE -> next == 0 ? 0 : result / next;
            case UMAX, SMAX -> Math.max(result, next);
            default -> Math.min(result, next);
          };
    }
    return result;
  }

  /** Steps the chain iteration by iteration, which needs no binomials. */
  private long ofRecurrence(Recurrence recurrence) {
    long iteration = iterations[recurrence.loop().index()];
    if (recurrence.isAffine()) {
      return compute(recurrence.start()) + iteration * compute(recurrence.firstStep());
    }
    long[] chain = recurrence.operands().stream().mapToLong(this::compute).toArray();
    for (long k = 0; k < iteration; k++) {
      for (int i = 0; i + 1 < chain.length; i++) {
        chain[i] += chain[i + 1];
      }
    }
    return chain[0];
  }
}
