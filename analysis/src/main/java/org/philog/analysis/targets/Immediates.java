package org.philog.analysis.targets;

import java.util.ArrayList;
import java.util.List;

/** The integers that some field of an instruction can hold. */
final class Immediates {
  /** The multiples of {@code step} from {@code low} to {@code high}; in accesses, if scaled. */
  private record Range(long low, long high, long step, boolean scaled) {}

  private final List<Range> ranges = new ArrayList<>();
  private boolean bitRuns;

  /**
   * Adds {@code N}, {@code LOW..HIGH}, {@code LOW..HIGH/STEP}, {@code LOW..HIGH*size} or {@code
   * bit-runs}.
   *
   * @throws NumberFormatException if it is none of these
   */
  void add(String word) {
    if (word.equals("bit-runs")) {
      bitRuns = true;
      return;
    }
    boolean scaled = word.endsWith("*size");
    String text = scaled ? word.substring(0, word.length() - "*size".length()) : word;
    int slash = text.indexOf('/');
    long step = slash < 0 ? 1 : Long.parseLong(text.substring(slash + 1));
    text = slash < 0 ? text : text.substring(0, slash);
    int dots = text.indexOf("..");
    long low = Long.parseLong(dots < 0 ? text : text.substring(0, dots));
    long high = dots < 0 ? low : Long.parseLong(text.substring(dots + 2));
    if (step < 1 || low > high) {
      throw new NumberFormatException(word);
    }
    ranges.add(new Range(low, high, step, scaled));
  }

  /** {@code bytes} is the size of the access, or 0. */
  boolean contains(long value, long bytes) {
    for (Range range : ranges) {
      long unit = !range.scaled() ? 1 : Long.bitCount(bytes) == 1 ? bytes : 0;
      if (unit > 0 && value % unit == 0) {
        long units = value / unit;
        if (range.low() <= units && units <= range.high() && units % range.step() == 0) {
          return true;
        }
      }
    }
    return bitRuns && Long.bitCount(value ^ Long.rotateLeft(value, 1)) == 2;
  }
}
