package org.philog.extractor.values;

import org.philog.ir.Binary;
import org.philog.ir.Call;
import org.philog.ir.Compare;
import org.philog.ir.Constant;
import org.philog.ir.IntConstant;
import org.philog.ir.NullConstant;
import org.philog.ir.Opcode;
import org.philog.ir.Predicate;
import org.philog.ir.Select;
import org.philog.ir.Value;

/**
 * Narrows values by a branch that was taken or an assumption that was passed. Both are undefined
 * behaviour for undef and poison, so the condition holds whatever an undef operand turns out as.
 */
final class Conditions {
  /** How deeply {@code and}, {@code or} and {@code not} are taken apart. */
  private static final int MAX_DEPTH = 4;

  private final Graph graph;
  private final Arithmetic arithmetic;
  private final Bindings bindings;
  private final Promises promises;

  Conditions(Graph graph, Arithmetic arithmetic, Bindings bindings, Promises promises) {
    this.graph = graph;
    this.arithmetic = arithmetic;
    this.bindings = bindings;
    this.promises = promises;
  }

  void assume(Value condition, boolean holds) {
    assume(condition, holds, 0);
  }

  void assume(Call assumption) {
    assume(assumption.argument(0), true);
    for (Call.Bundle bundle : assumption.bundles()) {
      if (bundle.tag().equals("nonnull") && bundle.start() < bundle.end()) {
        Value pointer = assumption.operand(bundle.start());
        assume(pointer, Predicate.NE, Constant.zero(pointer.type()));
      }
    }
  }

  /** An integer is from {@code low} to {@code high}. */
  void assumeWithin(Value value, long low, long high) {
    if (isUsedAgain(value)) {
      Node node = arithmetic.meet(bindings.get(value), graph.given(low, high, 0));
      node.equated |= low == high;
      bindings.narrow(value, node);
    }
  }

  private void assume(Value condition, boolean holds, int depth) {
    assumeWithin(condition, holds ? -1 : 0, holds ? -1 : 0);
    if (condition instanceof Compare compare && !compare.predicate().isFloat()) {
      Predicate predicate = holds ? compare.predicate() : compare.predicate().inverse();
      assume(compare.left(), predicate, compare.right());
      assume(compare.right(), predicate.swapped(), compare.left());
    } else if (depth < MAX_DEPTH && condition instanceof Binary binary) {
      if (binary.opcode() == (holds ? Opcode.AND : Opcode.OR)) {
        assume(binary.left(), holds, depth + 1);
        assume(binary.right(), holds, depth + 1);
      } else if (binary.opcode() == Opcode.XOR && is(binary.right(), true)) {
        assume(binary.left(), !holds, depth + 1);
      }
    } else if (depth < MAX_DEPTH
        && condition instanceof Select select
        && is(holds ? select.ifFalse() : select.ifTrue(), !holds)) {
      assume(select.condition(), holds, depth + 1);
      assume(holds ? select.ifTrue() : select.ifFalse(), holds, depth + 1);
    }
  }

  private void assume(Value value, Predicate predicate, Value other) {
    // Equal pointers may still differ in what they can reach, so only null is of use.
    boolean isNullTest =
        predicate.isEquality()
            && other instanceof NullConstant
            && promises.excludesNull(value.type());
    if ((isNullTest || Graph.width(value.type()) > 0) && isUsedAgain(value)) {
      Node node = arithmetic.such(bindings.get(value), predicate, bindings.get(other));
      node.equated |= predicate == Predicate.EQ;
      bindings.narrow(value, node);
    }
  }

  private static boolean isUsedAgain(Value value) {
    return Bindings.isLocal(value) && !value.hasOneUse();
  }

  private static boolean is(Value value, boolean truth) {
    return value instanceof IntConstant constant && constant.isZero() != truth;
  }
}
