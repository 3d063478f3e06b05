package org.philog.engine.source;

import java.util.Collection;
import java.util.Locale;

/** Finds the name that a misspelt one was meant to be. */
public final class Suggestions {
  private Suggestions() {}

  /** Reads {@code ; did you mean x?}, or is empty if no known name is close. */
  public static String forName(String name, Collection<String> known) {
    String best = null;
    int least = Math.max(1, name.length() / 3) + 1;
    for (String candidate : known) {
      if (Math.abs(candidate.length() - name.length()) < least && !candidate.equals(name)) {
        int distance = distance(name.toLowerCase(Locale.ROOT), candidate.toLowerCase(Locale.ROOT));
        if (distance < least && distance < name.length()) {
          least = distance;
          best = candidate;
        }
      }
    }
    return best == null ? "" : "; did you mean " + best + "?";
  }

  /** Edit distance, in which swapping two neighbours is one edit. */
  private static int distance(String from, String to) {
    int[] before = new int[to.length() + 1];
    int[] last = before;
    for (int row = 0; row <= from.length(); row++) {
      int[] costs = new int[to.length() + 1];
      for (int at = 0; at <= to.length(); at++) {
        if (row == 0 || at == 0) {
          costs[at] = row + at;
          continue;
        }
        int replace = last[at - 1] + (from.charAt(row - 1) == to.charAt(at - 1) ? 0 : 1);
        costs[at] = Math.min(replace, Math.min(last[at], costs[at - 1]) + 1);
        if (row > 1
            && at > 1
            && from.charAt(row - 1) == to.charAt(at - 2)
            && from.charAt(row - 2) == to.charAt(at - 1)) {
          costs[at] = Math.min(costs[at], before[at - 2] + 1);
        }
      }
      before = last;
      last = costs;
    }
    return last[to.length()];
  }
}
