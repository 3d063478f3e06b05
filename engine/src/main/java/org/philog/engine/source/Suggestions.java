package org.philog.engine.source;

import java.util.Arrays;
import java.util.Collection;
import java.util.Locale;

/** Finds the name that a misspelt one was meant to be. */
public final class Suggestions {
  private Suggestions() {}

  /** Reads {@code ; did you mean x?}, or is empty if no known name is close. */
  public static String forName(String name, Collection<String> known) {
    String best = null;
    int least = Math.max(1, name.length() / 3) + 1;
    String lower = name.toLowerCase(Locale.ROOT);
    for (String candidate : known) {
      if (Math.abs(candidate.length() - name.length()) < least
          && fewestEdits(name, candidate) < least
          && !candidate.equals(name)) {
        String other = candidate.toLowerCase(Locale.ROOT);
        int shared = 0;
        while (shared < Math.min(lower.length(), other.length())
            && lower.charAt(shared) == other.charAt(shared)) {
          shared++;
        }
        int distance = distance(lower.substring(shared), other.substring(shared), least);
        if (distance < least && distance < name.length()) {
          least = distance;
          best = candidate;
        }
      }
    }
    return best == null ? "" : "; did you mean " + best + "?";
  }

  /** A quick lower bound of the distance: each letter that the other name lacks takes an edit. */
  private static int fewestEdits(String from, String to) {
    int[] spare = new int[32];
    for (int at = 0; at < to.length(); at++) {
      spare[to.charAt(at) & 31]++;
    }
    int missing = 0;
    for (int at = 0; at < from.length(); at++) {
      missing += spare[from.charAt(at) & 31]-- > 0 ? 0 : 1;
    }
    return missing + Math.max(0, to.length() - from.length());
  }

  /** Edit distance, in which swapping two neighbours is one edit; {@code bound} if it is more. */
  private static int distance(String from, String to, int bound) {
    int[] before = new int[to.length() + 1];
    int[] last = before;
    for (int row = 0; row <= from.length(); row++) {
      int[] costs = new int[to.length() + 1];
      Arrays.fill(costs, bound);
      int cheapest = bound;
      for (int at = Math.max(0, row - bound); at <= Math.min(to.length(), row + bound); at++) {
        if (row == 0 || at == 0) {
          costs[at] = row + at;
          cheapest = Math.min(cheapest, row + at);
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
        cheapest = Math.min(cheapest, costs[at]);
      }
      if (cheapest == bound) {
        return bound;
      }
      before = last;
      last = costs;
    }
    return last[to.length()];
  }
}
