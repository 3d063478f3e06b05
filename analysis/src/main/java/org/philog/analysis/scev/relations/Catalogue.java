package org.philog.analysis.scev.relations;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.Facts;
import org.philog.analysis.scev.ArrayAccess;
import org.philog.analysis.scev.ScalarEvolution;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.expr.Recurrence;
import org.philog.analysis.scev.flow.Loop;
import org.philog.ir.Block;
import org.philog.ir.Instruction;
import org.philog.ir.MemoryAccess;
import org.philog.ir.Value;

/**
 * Every expression of one function that a relation may name, with its identifier. It is made once,
 * so all the relations speak of the same expressions.
 */
final class Catalogue {
  /** The catalogues of one module. */
  private static final class Shelf {
    final Map<ScalarEvolution, Catalogue> catalogues = new HashMap<>();
  }

  final ScalarEvolution evolution;
  final Map<Value, Expr> values = new LinkedHashMap<>();
  final Map<Loop, Expr> counts = new LinkedHashMap<>();
  final Map<Loop, Map<Value, Expr>> exitValues = new LinkedHashMap<>();
  final Map<MemoryAccess, ArrayAccess> accesses = new LinkedHashMap<>();
  final Map<Expr, String> identifiers = new LinkedHashMap<>();

  static Catalogue of(Facts facts, ScalarEvolution evolution) {
    return facts
        .shared(Shelf.class, unused -> new Shelf())
        .catalogues
        .computeIfAbsent(evolution, Catalogue::new);
  }

  private Catalogue(ScalarEvolution evolution) {
    this.evolution = evolution;
    for (Loop loop : evolution.flow().loops()) {
      exitValues.put(loop, new LinkedHashMap<>());
      keep(counts, loop, evolution.count(loop).formula());
    }
    for (Value value : ValueRows.tracked(evolution)) {
      keep(values, value, evolution.expression(value));
      for (Loop loop : ValueRows.loopsAround(evolution, value)) {
        keep(Objects.requireNonNull(exitValues.get(loop)), value, evolution.exitValue(value, loop));
      }
    }
    for (Block block : evolution.flow().function().blocks()) {
      if (evolution.flow().loopOf(block) != null) {
        addAccesses(block);
      }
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

  String identifier(Expr expr) {
    return Objects.requireNonNull(identifiers.get(expr));
  }
}
