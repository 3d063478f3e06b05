package org.philog.engine.value;

import java.nio.charset.StandardCharsets;

/**
 * The built-in functors, as a 64-bit Soufflé on x86-64 computes them. Integers wrap, shifts take
 * their count modulo 64, and text is measured in bytes of UTF-8.
 */
public final class Functors {
  private static final double TWO_TO_THE_63 = 0x1p63;

  private Functors() {}

  public static long add(long left, long right) {
    return left + right;
  }

  public static long subtract(long left, long right) {
    return left - right;
  }

  public static long multiply(long left, long right) {
    return left * right;
  }

  public static long divide(long left, long right) {
    return left / divisor(right);
  }

  public static long remainder(long left, long right) {
    return left % divisor(right);
  }

  public static long unsignedDivide(long left, long right) {
    return Long.divideUnsigned(left, divisor(right));
  }

  public static long unsignedRemainder(long left, long right) {
    return Long.remainderUnsigned(left, divisor(right));
  }

  /** Goes through floating point, so a result above 2^53 is rounded. */
  public static long power(long base, long exponent) {
    return floatToNumber(Math.pow((double) base, (double) exponent));
  }

  public static long unsignedPower(long base, long exponent) {
    return floatToUnsigned(Math.pow(unsignedToFloat(base), unsignedToFloat(exponent)));
  }

  public static long min(long left, long right) {
    return Math.min(left, right);
  }

  public static long max(long left, long right) {
    return Math.max(left, right);
  }

  public static long unsignedMin(long left, long right) {
    return Comparisons.unsignedLess(left, right) ? left : right;
  }

  public static long unsignedMax(long left, long right) {
    return Comparisons.unsignedLess(left, right) ? right : left;
  }

  public static long bitAnd(long left, long right) {
    return left & right;
  }

  public static long bitOr(long left, long right) {
    return left | right;
  }

  public static long bitXor(long left, long right) {
    return left ^ right;
  }

  public static long shiftLeft(long left, long right) {
    return left << right;
  }

  public static long shiftRight(long left, long right) {
    return left >> right;
  }

  public static long unsignedShiftRight(long left, long right) {
    return left >>> right;
  }

  public static long logicalAnd(long left, long right) {
    return left != 0 && right != 0 ? 1 : 0;
  }

  public static long logicalOr(long left, long right) {
    return (left | right) != 0 ? 1 : 0;
  }

  public static long logicalXor(long left, long right) {
    return (left != 0) != (right != 0) ? 1 : 0;
  }

  public static long negate(long value) {
    return -value;
  }

  public static long bitNot(long value) {
    return ~value;
  }

  public static long logicalNot(long value) {
    return value == 0 ? 1 : 0;
  }

  public static double floatAdd(double left, double right) {
    return left + right;
  }

  public static double floatSubtract(double left, double right) {
    return left - right;
  }

  public static double floatMultiply(double left, double right) {
    return left * right;
  }

  public static double floatDivide(double left, double right) {
    return left / right;
  }

  public static double floatPower(double left, double right) {
    return left == 1 ? 1 : Math.pow(left, right);
  }

  public static double floatMin(double left, double right) {
    return right < left ? right : left;
  }

  public static double floatMax(double left, double right) {
    return left < right ? right : left;
  }

  public static double floatNegate(double value) {
    return -value;
  }

  public static double numberToFloat(long value) {
    return (double) value;
  }

  public static double unsignedToFloat(long value) {
    // The lowest bit is kept so that halving does not change the rounding.
    return value >= 0 ? (double) value : 2 * (double) (value >>> 1 | (value & 1));
  }

  /** Rounds toward zero. What does not fit gives the smallest number. */
  public static long floatToNumber(double value) {
    return value < TWO_TO_THE_63 ? (long) value : Long.MIN_VALUE;
  }

  public static long floatToUnsigned(double value) {
    return value >= TWO_TO_THE_63
        ? floatToNumber(value - TWO_TO_THE_63) ^ Long.MIN_VALUE
        : floatToNumber(value);
  }

  public static String numberToText(long value) {
    return Long.toString(value);
  }

  public static String unsignedToText(long value) {
    return Long.toUnsignedString(value);
  }

  public static String floatToText(double value) {
    return NumberText.sixDecimals(value);
  }

  /** Reads the number that the text starts with. */
  public static long textToNumber(String text) {
    try {
      return NumberText.parseNumber(NumberText.leadingInteger(text));
    } catch (NumberFormatException e) {
      throw unreadable("to_number", text);
    }
  }

  public static long textToUnsigned(String text) {
    try {
      return NumberText.parseUnsigned(NumberText.leadingInteger(text));
    } catch (NumberFormatException e) {
      throw unreadable("to_unsigned", text);
    }
  }

  public static double textToFloat(String text) {
    try {
      return NumberText.parseFloat(NumberText.leadingFloat(text));
    } catch (NumberFormatException e) {
      throw unreadable("to_float", text);
    }
  }

  public static String concatenate(String left, String right) {
    return left.concat(right);
  }

  public static long length(String text) {
    return isAscii(text, text.length())
        ? text.length()
        : text.getBytes(StandardCharsets.UTF_8).length;
  }

  /** Empty if {@code from} is outside the text. A negative count takes all the rest. */
  public static String substring(String text, long from, long count) {
    boolean endsInside = from >= 0 && count >= 0 && count <= text.length() - from;
    byte[] utf8 =
        isAscii(text, endsInside ? (int) (from + count) : text.length())
            ? null
            : text.getBytes(StandardCharsets.UTF_8);
    int length = utf8 == null ? text.length() : utf8.length;
    if (from < 0 || from > length) {
      return "";
    }
    int start = (int) from;
    int taken = (int) unsignedMin(count, length - from);
    return utf8 == null
        ? text.substring(start, start + taken)
        : new String(utf8, start, taken, StandardCharsets.UTF_8);
  }

  public static String textMin(String left, String right) {
    return Comparisons.symbolLess(left, right) ? left : right;
  }

  public static String textMax(String left, String right) {
    return Comparisons.symbolLess(left, right) ? right : left;
  }

  /** A conversion that keeps the bits, and changes only how they are read. */
  public static long same(long value) {
    return value;
  }

  private static long divisor(long value) {
    if (value == 0) {
      throw new FunctorFailure("division by zero");
    }
    return value;
  }

  private static FunctorFailure unreadable(String functor, String text) {
    return new FunctorFailure(functor + " cannot read \"" + text + "\"");
  }

  private static boolean isAscii(String text, int end) {
    for (int at = 0; at < end; at++) {
      if (text.charAt(at) >= 0x80) {
        return false;
      }
    }
    return true;
  }
}
