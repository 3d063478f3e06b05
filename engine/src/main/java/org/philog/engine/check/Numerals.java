package org.philog.engine.check;

import java.util.List;
import org.philog.engine.core.Kind;
import org.philog.engine.schema.Type;
import org.philog.engine.value.NumberText;

/** The values of numerals, one for each kind that a numeral fits. */
public final class Numerals {
  private static final int ALWAYS_FITS = 18;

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
    return kind == Kind.FLOAT
        ? Double.doubleToRawLongBits(NumberText.parseFloat(text))
        : NumberText.parseNumber(text);
  }

  static int kinds(String text) {
    boolean negative = text.startsWith("-");
    boolean plain = text.length() <= ALWAYS_FITS;
    for (int at = negative ? 1 : 0; plain && at < text.length(); at++) {
      plain = Character.isDigit(text.charAt(at));
    }
    if (plain) {
      return negative ? Slot.NUMBER | Slot.FLOAT : Slot.NUMERIC;
    }
    int kinds = 0;
    for (Type type : List.of(Type.NUMBER, Type.UNSIGNED, Type.FLOAT)) {
      kinds |= fits(text, type.kind()) ? Slot.kindOf(type) : 0;
    }
    return kinds;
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
