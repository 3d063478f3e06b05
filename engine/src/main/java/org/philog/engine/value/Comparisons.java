package org.philog.engine.value;

/** The built-in tests of two values. Floats arrive as their bits. */
public final class Comparisons {
  private Comparisons() {}

  public static boolean equal(long left, long right) {
    return left == right;
  }

  public static boolean notEqual(long left, long right) {
    return left != right;
  }

  public static boolean less(long left, long right) {
    return left < right;
  }

  public static boolean lessOrEqual(long left, long right) {
    return left <= right;
  }

  public static boolean unsignedLess(long left, long right) {
    return left + Long.MIN_VALUE < right + Long.MIN_VALUE;
  }

  public static boolean unsignedLessOrEqual(long left, long right) {
    return left + Long.MIN_VALUE <= right + Long.MIN_VALUE;
  }

  public static boolean floatEqual(long left, long right) {
    return Double.longBitsToDouble(left) == Double.longBitsToDouble(right);
  }

  public static boolean floatNotEqual(long left, long right) {
    return Double.longBitsToDouble(left) != Double.longBitsToDouble(right);
  }

  public static boolean floatLess(long left, long right) {
    return Double.longBitsToDouble(left) < Double.longBitsToDouble(right);
  }

  public static boolean floatLessOrEqual(long left, long right) {
    return Double.longBitsToDouble(left) <= Double.longBitsToDouble(right);
  }

  public static boolean symbolLess(String left, String right) {
    return compareSymbols(left, right) < 0;
  }

  public static boolean symbolLessOrEqual(String left, String right) {
    return compareSymbols(left, right) <= 0;
  }

  /** Whether all of the text matches. A malformed pattern makes this and its negation false. */
  public static boolean match(String pattern, String text) {
    return Patterns.test(pattern, text, true);
  }

  public static boolean notMatch(String pattern, String text) {
    return Patterns.test(pattern, text, false);
  }

  public static boolean contains(String part, String text) {
    return text.contains(part);
  }

  public static boolean notContains(String part, String text) {
    return !text.contains(part);
  }

  /** Orders text as its UTF-8 bytes are ordered, which {@link String#compareTo} does not. */
  public static int compareSymbols(String left, String right) {
    int shared = Math.min(left.length(), right.length());
    for (int at = 0; at < shared; at++) {
      if (left.charAt(at) != right.charAt(at)) {
        return left.codePointAt(at) - right.codePointAt(at);
      }
    }
    return left.length() - right.length();
  }
}
