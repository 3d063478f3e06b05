package org.philog.engine.value;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Numbers to and from text, in the forms that Soufflé reads and writes. */
public final class NumberText {
  private static final int SIGNIFICANT_DIGITS = 17;

  private NumberText() {}

  /**
   * Reads a decimal, {@code 0x} or {@code 0b} integer with an optional sign.
   *
   * @throws NumberFormatException if that is not all of the text, or the value does not fit
   */
  public static long parseNumber(String text) {
    int sign = signLength(text, 0);
    int radix = radix(text, sign);
    return radix == 10
        ? Long.parseLong(text)
        : Long.parseLong(text.substring(0, sign) + digits(text, sign + 2), radix);
  }

  /** As {@link #parseNumber}, for a value from 0 to 2^64-1. */
  public static long parseUnsigned(String text) {
    int radix = radix(text, 0);
    return Long.parseUnsignedLong(radix == 10 ? text : digits(text, 2), radix);
  }

  /** Reads what C's {@code strtod} reads, but that must be all of the text. */
  public static double parseFloat(String text) {
    if (!FloatSyntax.PATTERN.matcher(text).matches()) {
      throw new NumberFormatException(text);
    }
    String lower = text.toLowerCase(Locale.ROOT);
    if (lower.contains("inf")) {
      return lower.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
    }
    if (lower.endsWith("nan")) {
      return Math.copySign(Double.NaN, lower.startsWith("-") ? -1 : 1);
    }
    double value =
        Double.parseDouble(lower.contains("x") && !lower.contains("p") ? lower + "p0" : lower);
    if (Double.isInfinite(value)) {
      throw new NumberFormatException(text);
    }
    return value;
  }

  /** As C's {@code %.17g}, which reads back as the same value. */
  public static String exact(double value) {
    if (!Double.isFinite(value) || value == 0) {
      return sign(value) + (value == 0 ? "0" : nonFinite(value));
    }
    BigDecimal rounded =
        new BigDecimal(Math.abs(value))
            .round(new MathContext(SIGNIFICANT_DIGITS, RoundingMode.HALF_EVEN))
            .stripTrailingZeros();
    int exponent = rounded.precision() - rounded.scale() - 1;
    if (exponent >= -4 && exponent < SIGNIFICANT_DIGITS) {
      return sign(value) + rounded.toPlainString();
    }
    return sign(value)
        + rounded.scaleByPowerOfTen(-exponent).toPlainString()
        + (exponent < 0 ? "e-" : "e+")
        + (Math.abs(exponent) < 10 ? "0" : "")
        + Math.abs(exponent);
  }

  /** As C's {@code %f}. */
  static String sixDecimals(double value) {
    return sign(value)
        + (Double.isFinite(value)
            ? new BigDecimal(Math.abs(value)).setScale(6, RoundingMode.HALF_EVEN).toPlainString()
            : nonFinite(value));
  }

  /** The integer that the text starts with, after white space. */
  static String leadingInteger(String text) {
    String rest = text.stripLeading();
    int end = signLength(rest, 0);
    int radix = radix(rest, end);
    end += radix == 10 ? 0 : 2;
    while (end < rest.length() && Character.digit(rest.charAt(end), radix) >= 0) {
      end++;
    }
    return rest.substring(0, end);
  }

  static String leadingFloat(String text) {
    Matcher matcher = FloatSyntax.PATTERN.matcher(text.stripLeading());
    return matcher.lookingAt() ? matcher.group() : "";
  }

  private static String digits(String text, int from) {
    if (signLength(text, from) > 0) {
      throw new NumberFormatException(text);
    }
    return text.substring(from);
  }

  private static int signLength(String text, int at) {
    return text.startsWith("-", at) || text.startsWith("+", at) ? 1 : 0;
  }

  private static int radix(String text, int at) {
    if (text.startsWith("0x", at)) {
      return 16;
    }
    return text.startsWith("0b", at) ? 2 : 10;
  }

  private static String sign(double value) {
    return Double.doubleToRawLongBits(value) < 0 ? "-" : "";
  }

  private static String nonFinite(double value) {
    return Double.isNaN(value) ? "nan" : "inf";
  }

  /** Apart, so that a run without floats compiles no pattern. */
  private static final class FloatSyntax {
    static final Pattern PATTERN =
        Pattern.compile(
            "[-+]?(0x[0-9a-f]+\\.?[0-9a-f]*(p[-+]?\\d+)?"
                + "|(\\d+\\.?\\d*|\\.\\d+)(e[-+]?\\d+)?|inf(inity)?|nan)",
            Pattern.CASE_INSENSITIVE);
  }
}
