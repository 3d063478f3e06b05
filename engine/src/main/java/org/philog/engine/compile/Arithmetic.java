package org.philog.engine.compile;

import org.philog.engine.core.Comparator;
import org.philog.engine.core.Operator;
import org.philog.engine.value.Comparisons;
import org.philog.engine.value.Functors;

/** The functors and comparisons that an {@link Interpreter} knows: those of whole numbers. */
final class Arithmetic {
  private Arithmetic() {}

  static boolean knows(Operator operator) {
    return operator.signature().equals("nn:n") || operator.signature().equals("n:n");
  }

  static boolean knows(Comparator comparator) {
    return comparator.compareTo(Comparator.UNSIGNED_LESS_OR_EQUAL) <= 0;
  }

  /** A functor of one operand ignores {@code right}. */
  static long apply(Operator operator, long left, long right) {
    return switch (operator) {
      case ADD -> Functors.add(left, right);
      case SUBTRACT -> Functors.subtract(left, right);
      case MULTIPLY -> Functors.multiply(left, right);
      case DIVIDE -> Functors.divide(left, right);
      case REMAINDER -> Functors.remainder(left, right);
      case UNSIGNED_DIVIDE -> Functors.unsignedDivide(left, right);
      case UNSIGNED_REMAINDER -> Functors.unsignedRemainder(left, right);
      case POWER -> Functors.power(left, right);
      case UNSIGNED_POWER -> Functors.unsignedPower(left, right);
      case MIN -> Functors.min(left, right);
      case MAX -> Functors.max(left, right);
      case UNSIGNED_MIN -> Functors.unsignedMin(left, right);
      case UNSIGNED_MAX -> Functors.unsignedMax(left, right);
      case BIT_AND -> Functors.bitAnd(left, right);
      case BIT_OR -> Functors.bitOr(left, right);
      case BIT_XOR -> Functors.bitXor(left, right);
      case SHIFT_LEFT -> Functors.shiftLeft(left, right);
      case SHIFT_RIGHT -> Functors.shiftRight(left, right);
      case UNSIGNED_SHIFT_RIGHT -> Functors.unsignedShiftRight(left, right);
      case LOGICAL_AND -> Functors.logicalAnd(left, right);
      case LOGICAL_OR -> Functors.logicalOr(left, right);
      case LOGICAL_XOR -> Functors.logicalXor(left, right);
      case NEGATE -> Functors.negate(left);
      case BIT_NOT -> Functors.bitNot(left);
      case LOGICAL_NOT -> Functors.logicalNot(left);
      case ORDINAL,
          UNSIGNED_TO_NUMBER,
          NUMBER_TO_UNSIGNED,
          AS_NUMBER,
          AS_UNSIGNED,
          AS_FLOAT,
          AS_SYMBOL ->
          left;
      default -> throw new IllegalArgumentException(operator.name());
    };
  }

  static boolean test(Comparator comparator, long left, long right) {
    return switch (comparator) {
      case EQUAL -> left == right;
      case NOT_EQUAL -> left != right;
      case LESS -> left < right;
      case LESS_OR_EQUAL -> left <= right;
      case UNSIGNED_LESS -> Comparisons.unsignedLess(left, right);
      case UNSIGNED_LESS_OR_EQUAL -> Comparisons.unsignedLessOrEqual(left, right);
      default -> throw new IllegalArgumentException(comparator.name());
    };
  }
}
