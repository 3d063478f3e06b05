package org.philog.analysis.scev.expr;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.bits.Bits;
import org.philog.analysis.scev.flow.Loop;
import org.philog.analysis.scev.flow.Site;
import org.philog.ir.NullConstant;
import org.philog.ir.Value;

/**
 * Builds the expressions of one function, folded to canonical form. Operands of one operation have
 * the same width. Only sums and a recurrence's start keep a pointer: elsewhere a pointer operand
 * stands for its address, as an integer.
 */
public final class Algebra {
  private final Pool pool = new Pool();
  private final Polynomials polynomials;
  private final Casts casts;
  private final Quotients quotients;
  private final Extrema extrema;

  public Algebra(Oracle oracle) {
    polynomials = new Polynomials(this);
    casts = new Casts(this, oracle);
    quotients = new Quotients(this, oracle);
    extrema = new Extrema(this, oracle);
  }

  public Constant constant(Bits value) {
    return pool.constant(value);
  }

  public Constant constant(int width, long value) {
    return pool.constant(Bits.of(width, value));
  }

  /** The value itself, unanalysed. {@code home} is the block of an instruction, else null. */
  public Unknown unknown(Value value, int width, @Nullable Site home) {
    return pool.unknown(value, width, home);
  }

  /** Internal. A new unknown for the same value, that counts as defined in another block. */
  public Unknown standIn(Unknown original, @Nullable Site home) {
    return pool.standIn(original, home);
  }

  public Expr vscale(int width) {
    return node(Kind.VSCALE, width, List.of());
  }

  /** The sum of at least one term, of which at most one is a pointer. */
  public Expr add(List<Expr> terms) {
    return terms.size() == 1 ? terms.get(0) : polynomials.sum(terms);
  }

  public Expr add(Expr left, Expr right) {
    if (left.isZero() || right.isZero()) {
      return left.isZero() ? right : left;
    }
    return polynomials.sum(List.of(left, right));
  }

  public Expr add(Expr expr, long amount) {
    return add(expr, constant(expr.width(), amount));
  }

  /** The difference. That of two pointers is an integer, in which a common base cancels. */
  public Expr subtract(Expr from, Expr amount) {
    return add(amount.isPointer() ? toInteger(from) : from, negate(amount));
  }

  public Expr negate(Expr expr) {
    return multiply(constant(expr.width(), -1), expr);
  }

  /** The bitwise complement. */
  public Expr not(Expr expr) {
    return add(negate(expr), -1);
  }

  public Expr multiply(List<Expr> factors) {
    return factors.size() == 1 ? toInteger(factors.get(0)) : polynomials.product(factors);
  }

  public Expr multiply(Expr left, Expr right) {
    return polynomials.product(List.of(left, right));
  }

  /** The unsigned quotient. */
  public Expr divide(Expr dividend, Expr divisor) {
    return quotients.divide(toInteger(dividend), toInteger(divisor));
  }

  /** The unsigned remainder. */
  public Expr remainder(Expr dividend, Expr divisor) {
    return quotients.remainder(toInteger(dividend), toInteger(divisor));
  }

  /** A minimum or maximum, of the given kind, of at least one operand. */
  public Expr extremum(Kind kind, List<Expr> operands) {
    return extrema.of(kind, operands);
  }

  public Expr max(Expr left, Expr right, boolean signed) {
    return extrema.of(Kind.extremum(true, signed), List.of(left, right));
  }

  public Expr min(Expr left, Expr right, boolean signed) {
    return extrema.of(Kind.extremum(false, signed), List.of(left, right));
  }

  /** Truncates, extends as {@code signed} says, or does nothing, to reach {@code width}. */
  public Expr resize(Expr expr, int width, boolean signed) {
    Expr integer = toInteger(expr);
    if (width == expr.width()) {
      return integer;
    }
    return width < expr.width()
        ? casts.truncate(integer, width)
        : casts.extend(integer, width, signed);
  }

  /** The address of a pointer as an integer, with the cast moved down to its base. */
  public Expr toInteger(Expr expr) {
    if (!expr.isPointer()) {
      return expr;
    }
    if (expr instanceof Unknown base) {
      return base.value() instanceof NullConstant
          ? constant(expr.width(), 0)
          : node(Kind.PTR_TO_INT, expr.width(), List.of(expr));
    }
    List<Expr> operands = new ArrayList<>();
    for (Expr operand : expr.operands()) {
      operands.add(toInteger(operand));
    }
    Expr integer = rebuild(expr, operands);
    if (integer instanceof Recurrence) {
      integer.addFlags(expr.knownFlags());
    }
    return integer;
  }

  /** The recurrence with these coefficients, which are invariant in {@code loop}. */
  public Expr recurrence(List<Expr> operands, Loop loop) {
    int count = operands.size();
    while (count > 1 && operands.get(count - 1).isZero()) {
      count--;
    }
    Expr start = operands.get(0);
    return count == 1
        ? start
        : pool.compound(Kind.RECURRENCE, start.width(), operands.subList(0, count), loop);
  }

  /** What begins at {@code start} and grows by {@code step}: invariant, or itself a recurrence. */
  public Expr recurrence(Expr start, Expr step, Loop loop) {
    List<Expr> operands = new ArrayList<>();
    operands.add(start);
    if (step instanceof Recurrence inner && inner.loop() == loop) {
      operands.addAll(inner.operands());
    } else {
      operands.add(step);
    }
    return recurrence(operands, loop);
  }

  /** What is added to a recurrence in each iteration. */
  public Expr step(Recurrence recurrence) {
    List<Expr> operands = recurrence.operands();
    return recurrence(operands.subList(1, operands.size()), recurrence.loop());
  }

  /** The value that a recurrence has one iteration later. */
  public Expr next(Recurrence recurrence) {
    return add(recurrence, step(recurrence));
  }

  /** The value of a recurrence on an iteration, which is unsigned, from 0, and of any width. */
  public Expr atIteration(Recurrence recurrence, Expr iteration) {
    return polynomials.atIteration(recurrence, iteration);
  }

  /** The same operation as {@code expr} on other operands. */
  public Expr rebuild(Expr expr, List<Expr> operands) {
    if (operands.equals(expr.operands())) {
      return expr;
    }
    if (expr instanceof Recurrence recurrence) {
      return recurrence(operands, recurrence.loop());
    }
    return switch (expr.kind()) {
      case ADD -> add(operands);
      case MULTIPLY -> multiply(operands);
      case DIVIDE -> divide(operands.get(0), operands.get(1));
      case TRUNCATE, ZERO_EXTEND, SIGN_EXTEND, PTR_TO_INT ->
          resize(operands.get(0), expr.width(), expr.kind().isSigned());
      default -> extremum(expr.kind(), operands);
    };
  }

  Expr node(Kind kind, int width, List<Expr> operands) {
    return pool.compound(kind, width, operands, null);
  }

  /** The commutative operation on operands that fold no further; sorts the list. */
  Expr sortedNode(Kind kind, List<Expr> operands) {
    if (operands.size() == 1) {
      return operands.get(0);
    }
    operands.sort(Order.CANONICAL);
    return node(kind, operands.get(0).width(), operands);
  }
}
