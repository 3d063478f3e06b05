package org.philog.analysis.lsr.recipe;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.expr.Algebra;
import org.philog.analysis.scev.expr.Constant;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.expr.Kind;
import org.philog.analysis.scev.expr.Recurrence;
import org.philog.analysis.scev.expr.Unknown;
import org.philog.analysis.scev.flow.Loop;
import org.philog.ir.NullConstant;
import org.philog.ir.PointerType;
import org.philog.ir.Value;

/**
 * Converts between one function's expressions and sums. The recurrence {@code {a,+,4*n}} becomes
 * {@code a + 4 * {0,+,n}}, so that two recurrences with like steps share an atom.
 */
public final class Sums {
  private final Algebra algebra;
  private final Map<Expr, Sum> flattened = new HashMap<>();

  public Sums(Algebra algebra) {
    this.algebra = algebra;
  }

  /** Of an expression of at most 64 bits. */
  public Sum of(Expr expr) {
    Sum sum = flattened.get(expr);
    if (sum == null) {
      sum = flatten(expr);
      flattened.put(expr, sum);
    }
    return sum;
  }

  private Sum flatten(Expr expr) {
    int width = expr.width();
    if (expr instanceof Constant number) {
      return Sum.of(width, number.value().toLong(true));
    }
    if (expr.kind() == Kind.ADD) {
      Sum sum = Sum.of(width, 0);
      for (Expr term : expr.operands()) {
        sum = sum.plus(of(term), 1);
      }
      return sum;
    }
    if (expr.kind() == Kind.MULTIPLY && expr.operand(0) instanceof Constant factor) {
      Expr rest = algebra.multiply(expr.operands().subList(1, expr.operands().size()));
      return of(rest).times(factor.value().toLong(true));
    }
    if (!(expr instanceof Recurrence recurrence)) {
      return Sum.of(expr);
    }
    if (!recurrence.isAffine()) {
      List<Expr> fromZero = new ArrayList<>(expr.operands());
      fromZero.set(0, algebra.constant(width, 0));
      return of(recurrence.start())
          .plus(Sum.of(algebra.recurrence(fromZero, recurrence.loop())), 1);
    }
    Sum step = of(recurrence.firstStep());
    Sum iterations = progress(algebra.constant(width, 1), recurrence.loop());
    Sum sum = of(recurrence.start()).plus(iterations, step.constant());
    for (int i = 0; i < step.atomCount(); i++) {
      sum = sum.plus(progress(step.atom(i), recurrence.loop()), step.factor(i));
    }
    return sum;
  }

  private Sum progress(Expr step, Loop loop) {
    return Sum.of(algebra.recurrence(algebra.constant(step.width(), 0), step, loop));
  }

  public Expr expression(Sum sum) {
    List<Expr> terms = new ArrayList<>();
    terms.add(algebra.constant(sum.width(), sum.constant()));
    if (sum.base() != null) {
      terms.add(sum.base());
    }
    for (int i = 0; i < sum.atomCount(); i++) {
      terms.add(algebra.multiply(algebra.constant(sum.width(), sum.factor(i)), sum.atom(i)));
    }
    return algebra.add(terms);
  }

  /** A pointer's address; an integer as it is. */
  public Sum toInteger(Sum sum) {
    Unknown base = sum.base();
    return base == null ? sum : sum.withBase(null).plus(of(algebra.toInteger(base)), 1);
  }

  /**
   * A pointer with this address, in the address space of {@code like}. It is good for comparing
   * only, as it may be based on another object than the one that it points into.
   */
  public Sum toPointer(Sum address, Unknown like) {
    for (int i = 0; i < address.atomCount(); i++) {
      Expr atom = address.atom(i);
      if (address.factor(i) == 1
          && atom.kind() == Kind.PTR_TO_INT
          && atom.operand(0) instanceof Unknown pointer
          && addressSpace(pointer) == addressSpace(like)) {
        return address.plus(Sum.of(atom), -1).withBase(pointer);
      }
    }
    return address.plus(toInteger(Sum.of(like)), -1).withBase(like);
  }

  private static int addressSpace(Unknown pointer) {
    return ((PointerType) pointer.value().type()).addressSpace();
  }

  /** The low bits of an integer or of an address. */
  public Sum truncate(Sum sum, int width) {
    if (sum.width() == width) {
      return toInteger(sum);
    }
    return sum.isConstant()
        ? Sum.of(width, sum.constant())
        : of(algebra.resize(expression(sum), width, false));
  }

  public Sum multiply(Sum left, Sum right) {
    if (left.isConstant() || right.isConstant()) {
      return left.isConstant() ? right.times(left.constant()) : left.times(right.constant());
    }
    return of(algebra.multiply(expression(left), expression(right)));
  }

  /** Adds the values that a sum is made from. */
  public static void collectLeaves(@Nullable Sum sum, Set<Value> leaves) {
    if (sum == null) {
      return;
    }
    if (sum.base() != null) {
      collectLeaves(sum.base(), leaves);
    }
    for (int i = 0; i < sum.atomCount(); i++) {
      collectLeaves(sum.atom(i), leaves);
    }
  }

  static void collectLeaves(Expr expr, Set<Value> leaves) {
    if (expr instanceof Unknown leaf && !(leaf.value() instanceof NullConstant)) {
      leaves.add(leaf.value());
    }
    for (Expr operand : expr.operands()) {
      collectLeaves(operand, leaves);
    }
  }
}
