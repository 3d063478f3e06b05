package org.philog.analysis.scev.ranges;

import java.util.List;
import org.philog.analysis.scev.bits.Bits;
import org.philog.analysis.scev.bits.Range;
import org.philog.analysis.scev.expr.Constant;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.expr.Kind;

/** Derives the range and a divisor of an operation from those of its operands. */
abstract sealed class Estimator permits Bounds, Context {
  abstract Range range(Expr expr);

  /** A number that divides the unsigned value; zero where the value is zero. */
  abstract Bits multiple(Expr expr);

  final Range rangeFromOperands(Expr expr) {
    Kind kind = expr.kind();
    Range result = range(expr.operand(0));
    if (kind.isCast()) {
      return kind == Kind.PTR_TO_INT ? result : result.resize(expr.width(), kind.isSigned());
    }
    for (int i = 1; i < expr.operands().size(); i++) {
      Range next = range(expr.operand(i));
      result =
          switch (kind) {
            case ADD -> result.add(next);
            case MULTIPLY -> result.multiply(next);
            case DIVIDE -> result.divide(next);
            case UMAX, SMAX -> result.max(next, kind.isSigned());
            default -> result.min(next, kind.isSigned());
          };
    }
    return result;
  }

  /** Whether the true sum or product of the operands, read with the given sign, fits the width. */
  final boolean neverOverflows(Expr expr, boolean signed) {
    List<Expr> operands = expr.operands();
    boolean adds = expr.kind() == Kind.ADD;
    Range partial = range(operands.get(0));
    for (int i = 1; i < operands.size(); i++) {
      Range next = range(operands.get(i));
      if (adds
          ? !partial.addNeverOverflows(next, signed)
          : !partial.multiplyNeverOverflows(next, signed)) {
        return false;
      }
      partial = adds ? partial.add(next) : partial.multiply(next);
    }
    return true;
  }

  final Bits multipleFromOperands(Expr expr) {
    int width = expr.width();
    Bits first = multiple(expr.operand(0));
    return switch (expr.kind()) {
      case PTR_TO_INT, ZERO_EXTEND -> first.resize(width, false);
      case TRUNCATE, SIGN_EXTEND -> Bits.powerOfTwo(width, first.trailingZeros());
      case DIVIDE ->
          expr.operand(1) instanceof Constant by && first.isMultipleOf(by.value())
              ? first.divide(by.value(), false)
              : Bits.one(width);
      case MULTIPLY -> ofProduct(expr);
      default -> ofAlternatives(expr, first);
    };
  }

  private Bits ofProduct(Expr product) {
    Bits result = Bits.one(product.width());
    boolean exact = true;
    for (Expr factor : product.operands()) {
      Bits next = multiple(factor);
      exact &= !result.multiplyOverflows(next, false);
      result = result.multiply(next);
    }
    return result.isPowerOfTwo() || (exact && neverOverflows(product, false))
        ? result
        : evenPart(result);
  }

  /** Wrapping keeps only the factors of two. */
  private Bits ofAlternatives(Expr expr, Bits first) {
    Bits common = first;
    for (int i = 1; i < expr.operands().size() && !common.isOne(); i++) {
      common = common.gcd(multiple(expr.operand(i)));
    }
    boolean exact =
        common.isPowerOfTwo()
            || expr.kind().isMax()
            || expr.kind().isMin()
            || (expr.kind() == Kind.ADD && neverOverflows(expr, false));
    return exact ? common : evenPart(common);
  }

  static Bits evenPart(Bits multiple) {
    return Bits.powerOfTwo(multiple.width(), multiple.trailingZeros());
  }

  /** Narrows the range of {@code dividend urem divisor}, which its form as a sum hides. */
  final Range asRemainder(Range known, Expr dividend, Expr divisor) {
    Bits most = range(dividend).high(false);
    if (range(divisor).isNonZero()) {
      most = most.min(range(divisor).high(false).add(-1), false);
    }
    return known.intersect(Range.from(Bits.zero(most.width()), most));
  }
}
