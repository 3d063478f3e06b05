package org.philog.analysis.lsr.recipe;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.ScalarEvolution;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.expr.Recurrence;
import org.philog.analysis.scev.expr.Unknown;
import org.philog.analysis.scev.flow.Loop;
import org.philog.analysis.scev.flow.Site;
import org.philog.ir.Call;
import org.philog.ir.DataLayout;
import org.philog.ir.Flag;
import org.philog.ir.Instruction;
import org.philog.ir.Opcode;
import org.philog.ir.Phi;
import org.philog.ir.Poison;
import org.philog.ir.Value;

/**
 * The values that exist on entry to a loop and might serve its new code.
 *
 * <p>A value equals its expression only while it is not poison, and a new user may run where no old
 * one did. So a value is reused only if it is surely defined, or if it still equals its expression
 * once the instructions that compute it have lost their flags.
 */
public final class ReusableValues {
  private static final int MAX_ITEMS = 96;
  private static final int MAX_RELAXED = 24;

  /** An existing value, and what it equals. */
  record Item(Instruction value, Sum sum) {}

  private final ScalarEvolution evolution;
  private final Loop loop;
  private final Definedness defined;
  private final List<Item> items = new ArrayList<>();
  private final Map<Value, @Nullable List<Instruction>> relaxations = new HashMap<>();

  /** Collects what the roots are computed from, and of the outer loops' variables. */
  public ReusableValues(
      ScalarEvolution evolution,
      Sums sums,
      Loop loop,
      Definedness defined,
      Collection<? extends Value> roots) {
    this.evolution = evolution;
    this.loop = loop;
    this.defined = defined;
    List<Value> queue = new ArrayList<>(roots);
    for (Loop outer = loop.parent(); outer != null; outer = outer.parent()) {
      queue.addAll(outer.header().block().phis());
    }
    Set<Value> seen = new HashSet<>();
    for (int i = 0; i < queue.size() && items.size() < MAX_ITEMS; i++) {
      Value value = queue.get(i);
      Site home = evolution.flow().home(value);
      if (home == null || !seen.add(value) || !evolution.isTracked(value)) {
        continue;
      }
      Instruction instruction = (Instruction) value;
      Expr expr = evolution.expression(value);
      if (isOpaque(value, expr) || expr.width() > Long.SIZE) {
        continue;
      }
      if (!loop.contains(home) && home.dominates(loop.header())) {
        items.add(new Item(instruction, sums.of(expr)));
      }
      // The insides of a finished loop are its own: a new use would keep its variables alive.
      if (home.loop() == null || home.loop().contains(loop) || loop.contains(home)) {
        queue.addAll(instruction.operands());
      }
    }
  }

  private static boolean isOpaque(Value value, Expr expr) {
    return expr instanceof Unknown unknown && unknown.value().equals(value);
  }

  List<Item> items() {
    return items;
  }

  /** The depth of the innermost loop around the reduced one that defines a value. */
  int depth(Value value) {
    Site home = evolution.flow().home(value);
    Loop outer = loop.parent();
    while (outer != null && !outer.contains(home)) {
      outer = outer.parent();
    }
    return outer == null ? 0 : outer.depth();
  }

  /** The instructions whose flags stand in the way of reuse; null if it is unsafe even without. */
  @Nullable List<Instruction> relaxation(Instruction value) {
    if (!relaxations.containsKey(value)) {
      relaxations.put(value, findRelaxation(value));
    }
    return relaxations.get(value);
  }

  private @Nullable List<Instruction> findRelaxation(Instruction root) {
    Set<Value> leaves = new HashSet<>();
    Sums.collectLeaves(evolution.expression(root), leaves);
    List<Instruction> flagged = new ArrayList<>();
    List<Value> queue = new ArrayList<>(List.of(root));
    for (int i = 0; i < queue.size(); i++) {
      Value value = queue.get(i);
      if (leaves.contains(value) || queue.indexOf(value) < i || isDefined(value)) {
        continue;
      }
      if (i > MAX_RELAXED || !(value instanceof Instruction part) || !needsNoFlags(part)) {
        return null;
      }
      if (Poison.hasFlags(part)) {
        flagged.add(part);
      }
      queue.addAll(part instanceof Call call ? call.arguments() : part.operands());
    }
    return flagged;
  }

  /**
   * An operand of an outer loop's phi may be from an earlier iteration, of which nothing is known.
   */
  private boolean isDefined(Value value) {
    Site home = evolution.flow().home(value);
    return (home == null || home.dominates(loop.header())) && defined.holds(value);
  }

  /** Whether an instruction's expression follows from its operands' without any flag. */
  private boolean needsNoFlags(Instruction part) {
    if (!evolution.isTracked(part) || evolution.flow().home(part) == null) {
      return false;
    }
    Expr expr = evolution.expression(part);
    if (isOpaque(part, expr)) {
      return false;
    }
    return switch (part.opcode()) {
      case ADD, SUB, MUL, UDIV, UREM, SHL, LSHR, AND, XOR, TRUNC, BITCAST, PTRTOINT -> true;
      case OR -> !part.has(Flag.DISJOINT);
      case ZEXT, SEXT -> {
        Expr narrow = evolution.expression(part.operand(0));
        boolean signed = part.opcode() == Opcode.SEXT;
        yield expr.equals(evolution.algebra().resize(narrow, expr.width(), signed));
      }
      case GETELEMENTPTR -> hasFullWidthIndices(part, expr.width());
      case PHI -> isOwnRecurrence((Phi) part, expr);
      case CALL -> isExtremum((Call) part);
      default -> false;
    };
  }

  private static boolean hasFullWidthIndices(Instruction address, int width) {
    DataLayout.Offset offset = address.module().dataLayout().offset(address);
    if (offset == null) {
      return false;
    }
    for (DataLayout.ScaledIndex scaled : offset.variable()) {
      if (!scaled.index().type().isInteger(width)) {
        return false;
      }
    }
    return true;
  }

  private static boolean isOwnRecurrence(Phi phi, Expr expr) {
    return expr instanceof Recurrence recurrence
        && recurrence.loop().header().block().equals(phi.block());
  }

  private static boolean isExtremum(Call call) {
    return !call.resultAttributes().has("range")
        && (call.isIntrinsic("llvm.smax")
            || call.isIntrinsic("llvm.umax")
            || call.isIntrinsic("llvm.smin")
            || call.isIntrinsic("llvm.umin"));
  }
}
