package org.philog.engine.check;

import org.philog.engine.core.Kind;
import org.philog.engine.value.NumberText;

/** The values of numerals, one for each kind that a numeral fits. */
public final class Numerals {
  private static final int ALWAYS_FITS = 18;
  private static final int ALWAYS_FINITE = 300;

  private Numerals() {}

  /**
   * The bits of the numeral as a value of {@code kind}.
   *
   * @throws NumberFormatException if it has no such value
   */
  public static long bits(String text, Kind kind) {
    if (kind == Kind.UNSIGNED) {
      return NumberText.parseUnsigned(
          text.endsWith("u") ? text.substring(0, text.length() - 1) : text);
    }
    if (kind != Kind.FLOAT) {
      return NumberText.parseNumber(text);
    }
    // The general reader compiles a pattern, which most programs need not wait for.
    boolean simple = text.length() < ALWAYS_FINITE && isDecimal(text.replace(".", ""));
    return Double.doubleToRawLongBits(
        simple ? Double.parseDouble(text) : NumberText.parseFloat(text));
  }

  static int kinds(String text) {
    if (text.length() <= ALWAYS_FITS && isDecimal(text)) {
      return text.startsWith("-") ? Slot.NUMBER | Slot.FLOAT : Slot.NUMERIC;
    }
    int kinds =
        (fits(text, Kind.NUMBER) ? Slot.NUMBER : 0)
            | (fits(text, Kind.UNSIGNED) ? Slot.UNSIGNED : 0);
    boolean hexadecimal = kinds != 0 && text.contains("0x");
    return !text.endsWith("u") && (hexadecimal || fits(text, Kind.FLOAT))
        ? kinds | Slot.FLOAT
        : kinds;
  }

  private static boolean isDecimal(String text) {
    for (int at = text.startsWith("-") ? 1 : 0; at < text.length(); at++) {
      if (text.charAt(at) < '0' || text.charAt(at) > '9') {
        return false;
      }
    }
    return true;
  }

  private static boolean fits(String text, Kind kind) {
    try {
      bits(text, kind);
      return true;
    } catch (NumberFormatException e) {
      return false;
    }
  }
}
