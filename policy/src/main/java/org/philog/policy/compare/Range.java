package org.philog.policy.compare;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The values that a search may give to a parameter. They are whole if both bounds are written so.
 */
public record Range(String name, double low, double high, boolean isWhole) {
  private static final String NUMBER = "\\s*(-?\\d{1,15}(?:\\.\\d{1,15})?)\\s*";
  private static final Pattern TEXT = Pattern.compile("([^=]+)=" + NUMBER + "\\.\\." + NUMBER);

  /** A range that spans such a factor is searched by factors, not by differences. */
  private static final int WIDE = 16;

  /** Reads {@code NAME=LOW..HIGH}. Null if the text is not so, or the bounds are not in order. */
  public static @Nullable Range parse(String text) {
    Matcher parts = TEXT.matcher(text);
    if (!parts.matches()) {
      return null;
    }
    double low = Double.parseDouble(parts.group(2));
    double high = Double.parseDouble(parts.group(3));
    boolean isWhole = !(parts.group(2) + parts.group(3)).contains(".");
    return low < high ? new Range(parts.group(1).strip(), low, high, isWhole) : null;
  }

  /** The value at a place from 0 to 1. */
  String at(double place) {
    double value =
        low > 0 && high >= WIDE * low
            ? low * Math.pow(high / low, place)
            : low + place * (high - low);
    if (isWhole) {
      return Long.toString(Math.round(value));
    }
    // Digits enough for a thousandth of the range, wherever that lies.
    int digits = 3 + (int) Math.max(0, Math.log10(Math.abs(value) / (high - low)) + 1);
    double rounded = new BigDecimal(value).round(new MathContext(digits)).doubleValue();
    return BigDecimal.valueOf(Math.max(low, Math.min(high, rounded)))
        .stripTrailingZeros()
        .toPlainString();
  }
}
