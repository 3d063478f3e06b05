package org.philog.analysis.scev.relations;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.Facts;
import org.philog.analysis.scev.Evolutions;
import org.philog.analysis.scev.ScalarEvolution;
import org.philog.analysis.scev.arrays.ArrayAccess;
import org.philog.analysis.scev.bits.Range;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.expr.Recurrence;
import org.philog.analysis.scev.flow.Loop;
import org.philog.ir.Block;
import org.philog.ir.Function;
import org.philog.ir.Instruction;
import org.philog.ir.MemoryAccess;
import org.philog.ir.Value;

/**
 * Every expression of one function that a relation may name, with its identifier. It is made once,
 * so all the relations speak of the same expressions.
 */
final class ExpressionTable {
  /** The catalogues of one module. */
  private static final class ByFunction {
    final Map<Function, ExpressionTable> tables = new HashMap<>();
  }

  final ScalarEvolution evolution;
  final Map<Value, Expr> values;
  final Map<Loop, Expr> counts = new LinkedHashMap<>();
  final Map<Loop, Map<Value, Expr>> exitValues = new LinkedHashMap<>();
  final Map<MemoryAccess, ArrayAccess> accesses = new LinkedHashMap<>();
  final Map<Expr, String> identifiers = new LinkedHashMap<>();
  private final Map<Expr, Properties> properties = new HashMap<>();

  /** What is known of an expression. */
  record Properties(String text, int flags, Range range, int trailingZeros) {}

  static ExpressionTable of(Facts facts, Function function) {
    return facts
        .shared(ByFunction.class, unused -> new ByFunction())
        .tables
        .computeIfAbsent(function, key -> new ExpressionTable(Evolutions.of(facts).fresh(key)));
  }

  /** Asks every question here, in one order. It starts as {@code scev} does, to get its texts. */
  private ExpressionTable(ScalarEvolution evolution) {
    this.evolution = evolution;
    values = ValueRows.expressions(evolution);
    Map<Expr, String> texts = new HashMap<>();
    values.values().forEach(expr -> texts.put(expr, expr.toString()));
    values.values().forEach(this::add);
    for (Loop loop : evolution.flow().loops()) {
      exitValues.put(loop, new LinkedHashMap<>());
      keep(counts, loop, evolution.count(loop).formula());
    }
    for (Value value : values.keySet()) {
      for (Loop loop : ValueRows.loopsAround(evolution, value)) {
        keep(Objects.requireNonNull(exitValues.get(loop)), value, evolution.exitValue(value, loop));
      }
    }
    for (Block block : evolution.flow().function().blocks()) {
      if (evolution.flow().loopOf(block) != null) {
        addAccesses(block);
      }
    }
    for (Expr expr : identifiers.keySet()) {
      String text = texts.containsKey(expr) ? texts.get(expr) : evolution.text(expr);
      properties.put(
          expr,
          new Properties(
              text, evolution.flags(expr), evolution.range(expr), evolution.trailingZeros(expr)));
    }
  }

  private void addAccesses(Block block) {
    for (Instruction instruction : block) {
      ArrayAccess array =
          instruction instanceof MemoryAccess access ? evolution.delinearize(access) : null;
      if (array != null) {
        accesses.put((MemoryAccess) instruction, array);
        array.subscripts().forEach(this::add);
        array.sizes().forEach(this::add);
      }
    }
  }

  private <K> void keep(Map<K, Expr> map, K key, @Nullable Expr expr) {
    if (expr != null) {
      map.put(key, expr);
      add(expr);
    }
  }

  private void add(Expr expr) {
    if (identifiers.containsKey(expr)) {
      return;
    }
    String type = expr.isPointer() ? ":ptr " : ":i" + expr.width() + " ";
    identifiers.put(expr, evolution.flow().function().identifier() + type + expr.toPlainString());
    expr.operands().forEach(this::add);
    if (expr instanceof Recurrence recurrence) {
      add(evolution.algebra().step(recurrence));
    }
  }

  Properties properties(Expr expr) {
    return Objects.requireNonNull(properties.get(expr));
  }

  String identifier(Expr expr) {
    return Objects.requireNonNull(identifiers.get(expr));
  }
}
