package org.philog.analysis.scev.expr;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.bits.Bits;
import org.philog.analysis.scev.flow.Loop;
import org.philog.analysis.scev.flow.Site;
import org.philog.ir.Value;

/** Keeps one object for each distinct expression. It folds nothing. */
final class Pool {
  private final Map<Bits, Constant> constants = new HashMap<>();
  private final Map<Value, Unknown> unknowns = new HashMap<>();
  private final Map<Key, Expr> compounds = new HashMap<>();
  private int count;

  Constant constant(Bits value) {
    Constant constant = constants.get(value);
    if (constant == null) {
      constant = numbered(new Constant(value));
      constants.put(value, constant);
    }
    return constant;
  }

  Unknown unknown(Value value, int width, @Nullable Site home) {
    Unknown unknown = unknowns.get(value);
    if (unknown == null) {
      unknown = numbered(new Unknown(value, width, home));
      unknowns.put(value, unknown);
    }
    return unknown;
  }

  Unknown standIn(Unknown original, @Nullable Site home) {
    return numbered(new Unknown(original.value(), original.width(), home));
  }

  Expr compound(Kind kind, int width, List<Expr> operands, @Nullable Loop loop) {
    List<Expr> fixed = List.copyOf(operands);
    Key key = new Key(kind, width, fixed, loop);
    Expr expr = compounds.get(key);
    if (expr == null) {
      expr = loop == null ? new Operation(kind, width, fixed) : new Recurrence(fixed, loop);
      compounds.put(key, numbered(expr));
    }
    return expr;
  }

  private <E extends Expr> E numbered(E expr) {
    expr.id = count++;
    return expr;
  }

  private record Key(Kind kind, int width, List<Expr> operands, @Nullable Loop loop) {
    // Written out, as the generated ones are slow to start.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key that
          && kind == that.kind
          && width == that.width
          && loop == that.loop
          && operands.equals(that.operands);
    }

    @Override
    public int hashCode() {
      int place = loop == null ? 0 : loop.header().order();
      return ((operands.hashCode() * 31 + width) * 31 + kind.ordinal()) * 31 + place;
    }
  }
}
