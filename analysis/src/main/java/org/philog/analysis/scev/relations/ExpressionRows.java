package org.philog.analysis.scev.relations;

import java.util.List;
import org.philog.analysis.RowWriter;
import org.philog.analysis.dependence.SubscriptBounds;
import org.philog.analysis.scev.ScalarEvolution;
import org.philog.analysis.scev.arrays.ArrayAccess;
import org.philog.analysis.scev.bits.Range;
import org.philog.analysis.scev.expr.Constant;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.expr.NoWrap;
import org.philog.analysis.scev.expr.Recurrence;
import org.philog.analysis.scev.expr.Unknown;
import org.philog.ir.MemoryAccess;

/** Writes the structure of one function's expressions, and what has them. */
final class ExpressionRows {
  private final ExpressionTable table;
  private final ScalarEvolution evolution;
  private final SubscriptBounds bounds;
  private final RowWriter out;

  ExpressionRows(ExpressionTable table, RowWriter out) {
    this.table = table;
    this.out = out;
    evolution = table.evolution;
    bounds = new SubscriptBounds(evolution);
  }

  void write(String relation) {
    switch (relation) {
      case "value_expression" ->
          table.values.forEach((value, expr) -> out.put(value).put(id(expr)).end());
      case "count_expression" ->
          table.counts.forEach((loop, expr) -> out.put(loop.header().block()).put(id(expr)).end());
      case "exit_expression" ->
          table.exitValues.forEach(
              (loop, values) ->
                  values.forEach(
                      (value, expr) ->
                          out.put(value).put(loop.header().block()).put(id(expr)).end()));
      case "array_access", "array_subscript", "array_dimension", "subscripts_in_bounds" ->
          table.accesses.forEach((access, array) -> write(relation, access, array));
      default -> table.identifiers.keySet().forEach(expr -> write(relation, expr));
    }
  }

  private String id(Expr expr) {
    return table.identifier(expr);
  }

  private void write(String relation, MemoryAccess access, ArrayAccess array) {
    switch (relation) {
      case "array_access" ->
          out.put(access)
              .put(array.base().value())
              .put(array.subscripts().size())
              .put(array.elementBytes())
              .end();
      case "array_subscript" -> numbered(access, array.subscripts(), 0);
      case "array_dimension" -> numbered(access, array.sizes(), 1);
      default -> {
        if (!array.sizes().isEmpty() && (array.inBounds() || bounds.hold(access, array))) {
          out.put(access).end();
        }
      }
    }
  }

  private void numbered(MemoryAccess access, List<Expr> parts, int first) {
    for (int i = 0; i < parts.size(); i++) {
      out.put(access).put(first + i).put(id(parts.get(i))).end();
    }
  }

  private void write(String relation, Expr expr) {
    switch (relation) {
      case "expression" -> out.put(id(expr)).put(expr.kind().label()).put(expr.width()).end();
      case "expression_text" -> out.put(id(expr)).put(table.properties(expr).text()).end();
      case "expression_function" -> out.put(id(expr)).put(evolution.flow().function()).end();
      case "expression_operand" -> {
        for (int i = 0; i < expr.operands().size(); i++) {
          out.put(id(expr)).put(i).put(id(expr.operand(i))).end();
        }
      }
      case "expression_constant" -> {
        if (expr instanceof Constant constant && constant.value().fitsLong(true)) {
          out.put(id(expr)).put(constant.value().toLong(true)).end();
        }
      }
      case "expression_value" -> {
        if (expr instanceof Unknown unknown) {
          out.put(id(expr)).put(unknown.value()).end();
        }
      }
      case "expression_flag" -> {
        flag(expr, NoWrap.UNSIGNED, "nuw");
        flag(expr, NoWrap.SIGNED, "nsw");
        flag(expr, NoWrap.SIGNED_STEP, "nusw");
        flag(expr, NoWrap.SELF, "nw");
      }
      case "expression_range" -> range(expr, true);
      case "expression_unsigned_range" -> range(expr, false);
      case "expression_trailing_zeros" ->
          out.put(id(expr)).put(table.properties(expr).trailingZeros()).end();
      case "recurrence" -> {
        if (expr instanceof Recurrence recurrence) {
          out.put(id(expr)).put(recurrence.loop().header().block()).put(id(recurrence.start()));
          out.put(id(evolution.algebra().step(recurrence))).end();
        }
      }
      default -> throw new AssertionError(relation);
    }
  }

  private void flag(Expr expr, int flag, String name) {
    if (NoWrap.has(table.properties(expr).flags(), flag)) {
      out.put(id(expr)).put(name).end();
    }
  }

  private void range(Expr expr, boolean signed) {
    Range range = table.properties(expr).range();
    if (range.fits(Long.SIZE, signed)) {
      out.put(id(expr))
          .put(range.low(signed).toLong(signed))
          .put(range.high(signed).toLong(signed))
          .end();
    }
  }
}
