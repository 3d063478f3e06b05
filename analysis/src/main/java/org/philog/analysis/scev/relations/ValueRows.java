package org.philog.analysis.scev.relations;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.philog.analysis.RowWriter;
import org.philog.analysis.scev.ScalarEvolution;
import org.philog.analysis.scev.expr.Constant;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.flow.Loop;
import org.philog.ir.Block;
import org.philog.ir.Compare;
import org.philog.ir.Function;
import org.philog.ir.Instruction;
import org.philog.ir.Opcode;
import org.philog.ir.Value;

/** Writes what is known of each value of one function. */
final class ValueRows {
  private final ScalarEvolution evolution;
  private final RowWriter out;

  ValueRows(ScalarEvolution evolution, RowWriter out) {
    this.evolution = evolution;
    this.out = out;
  }

  /** The arguments and reachable instructions that are integers or pointers. */
  static List<Value> tracked(ScalarEvolution evolution) {
    Function function = evolution.flow().function();
    List<Value> values = new ArrayList<>();
    for (Value argument : function.arguments()) {
      if (evolution.isTracked(argument)) {
        values.add(argument);
      }
    }
    for (Block block : function.blocks()) {
      boolean reachable = evolution.flow().site(block) != null;
      for (Instruction at = block.first(); reachable && at != null; at = at.next()) {
        if (evolution.isTracked(at)) {
          values.add(at);
        }
      }
    }
    return values;
  }

  /** The loops around a value's definition, from the innermost out. */
  static List<Loop> loopsAround(ScalarEvolution evolution, Value value) {
    List<Loop> loops = new ArrayList<>();
    Loop loop = value instanceof Instruction at ? evolution.flow().loopOf(at.block()) : null;
    for (; loop != null; loop = loop.parent()) {
      loops.add(loop);
    }
    return loops;
  }

  /** The expression of each tracked value, with all the flags that can be proved of its parts. */
  static Map<Value, Expr> expressions(ScalarEvolution evolution) {
    Map<Value, Expr> expressions = new LinkedHashMap<>();
    for (Value value : tracked(evolution)) {
      Expr expr = evolution.expression(value);
      evolution.inferFlags(expr);
      expressions.put(value, expr);
    }
    return expressions;
  }

  void write(String relation) {
    if (relation.equals("scev")) {
      for (Map.Entry<Value, Expr> each : expressions(evolution).entrySet()) {
        out.put(each.getKey()).put(each.getValue().toString()).end();
      }
      return;
    }
    for (Value value : tracked(evolution)) {
      switch (relation) {
        case "stride" -> strides(value);
        case "exit_value" -> exitValues(value);
        case "proved_comparison" -> outcome(value);
        default -> throw new AssertionError(relation);
      }
    }
  }

  private void strides(Value value) {
    List<Loop> loops = loopsAround(evolution, value);
    for (Loop loop : loops) {
      Expr expr = evolution.atScope(evolution.expression(value), loops.get(0));
      if (evolution.stride(expr, loop) instanceof Constant step
          && !step.isZero()
          && step.value().fitsLong(true)) {
        out.put(value).put(loop.header().block()).put(step.value().toLong(true)).end();
      }
    }
  }

  private void exitValues(Value value) {
    for (Loop loop : loopsAround(evolution, value)) {
      Expr last = evolution.exitValue(value, loop);
      if (last != null) {
        out.put(value).put(loop.header().block()).put(evolution.text(last)).end();
      }
    }
  }

  private void outcome(Value value) {
    if (value instanceof Compare compare && compare.opcode() == Opcode.ICMP) {
      if (evolution.provesCondition(compare, true, compare)) {
        out.put(value).put(1).end();
      } else if (evolution.provesCondition(compare, false, compare)) {
        out.put(value).put(0).end();
      }
    }
  }
}
