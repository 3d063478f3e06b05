package org.philog.analysis.scev.counts;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.bits.Bits;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.expr.Recurrence;
import org.philog.analysis.scev.expr.Rewriter;
import org.philog.analysis.scev.expr.Unknown;
import org.philog.analysis.scev.flow.Loop;
import org.philog.ir.Binary;
import org.philog.ir.Cast;
import org.philog.ir.Compare;
import org.philog.ir.GetElementPtr;
import org.philog.ir.Instruction;
import org.philog.ir.Load;
import org.philog.ir.Select;
import org.philog.ir.Value;

/**
 * Finds values that a loop's header computes anew but that come out the same in every iteration,
 * such as a bound that is loaded from memory which the loop leaves alone. While the loop is
 * counted, each is replaced by a stand-in that passes for being defined before the loop.
 */
final class RecomputedInvariants extends Rewriter {
  private static final int MAX_DEPTH = 6;

  private final CountSession session;
  private final Loop loop;
  private final @Nullable Bits iterations;
  private final Map<Value, Boolean> steady = new HashMap<>();
  private final List<Unknown> standIns = new ArrayList<>();

  /** Values need stay the same only for {@code iterations} back edges, where that is not null. */
  RecomputedInvariants(CountSession session, Loop loop, @Nullable Bits iterations) {
    super(session.algebra);
    this.iterations = iterations;
    this.session = session;
    this.loop = loop;
  }

  @Override
  protected Expr visit(Expr expr) {
    if (expr.isInvariantIn(loop) || expr instanceof Recurrence) {
      return expr;
    }
    if (!(expr instanceof Unknown unknown)) {
      return rewriteOperands(expr);
    }
    if (!loop.header().equals(session.flow.home(unknown.value()))
        || !isSteady(unknown.value(), 0)) {
      return expr;
    }
    Unknown standIn = algebra.standIn(unknown, loop.header().dominator());
    standIns.add(standIn);
    return standIn;
  }

  /** Puts the values back in place of their stand-ins. */
  Expr restore(Expr expr) {
    Rewriter back =
        new Rewriter(algebra) {
          @Override
          protected Expr visit(Expr part) {
            return part instanceof Unknown unknown
                ? session.values.unknown(unknown.value())
                : rewriteOperands(part);
          }
        };
    return standIns.isEmpty() ? expr : back.rewrite(expr);
  }

  private boolean isSteady(Value value, int depth) {
    if (!(value instanceof Instruction instruction) || !loop.contains(session.flow.home(value))) {
      return !value.isUndefOrPoison();
    }
    Boolean known = steady.get(value);
    if (known == null) {
      known = depth < MAX_DEPTH && computesAlike(instruction, depth);
      steady.put(value, known);
    }
    return known;
  }

  private boolean computesAlike(Instruction instruction, int depth) {
    // Floating point is left out, as a NaN's bits and a fast-math result may differ each time.
    boolean pure =
        instruction instanceof Binary
            || instruction instanceof Cast
            || instruction instanceof Compare
            || instruction instanceof Select
            || instruction instanceof GetElementPtr;
    if (!session.values.isTracked(instruction) || !(pure || instruction instanceof Load)) {
      return false;
    }
    for (Value operand : instruction.operands()) {
      if (!isSteady(operand, depth + 1)) {
        return false;
      }
    }
    return !(instruction instanceof Load load)
        || !new Clobbers(session, load, loop, iterations).exist();
  }
}
