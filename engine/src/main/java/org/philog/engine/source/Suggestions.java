package org.philog.engine.source;

import java.util.Arrays;
import java.util.Collection;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Finds the name that a misspelt one was meant to be. */
public final class Suggestions {
  /** A comparison takes time quadratic in the length. */
  private static final int LONGEST = 200;

  private Suggestions() {}

  /** Reads {@code ; did you mean x?}, or is empty if no known name is close. */
  public static String forName(String name, Collection<String> known) {
    String meant = nearest(name, known);
    return meant == null ? "" : "; did you mean " + meant + "?";
  }

  /** As {@link #nearest}, but one word may also shorten the other: {@code gep}, or {@code ret}. */
  public static @Nullable String nearestKeyword(String word, Collection<String> known) {
    String best = nearest(word, known);
    if (best != null || word.length() < 2) {
      return best;
    }
    String lower = word.toLowerCase(Locale.ROOT);
    int least = Integer.MAX_VALUE;
    for (String candidate : known) {
      int gap = Math.abs(candidate.length() - word.length());
      if (gap < least
          && candidate.length() > 1
          && (shortens(lower, candidate) || lower.startsWith(candidate))) {
        least = gap;
        best = candidate;
      }
    }
    return best;
  }

  private static boolean shortens(String abbreviation, String word) {
    int matched = 0;
    for (int at = 0; at < word.length() && matched < abbreviation.length(); at++) {
      matched += word.charAt(at) == abbreviation.charAt(matched) ? 1 : 0;
    }
    return matched == abbreviation.length() && word.charAt(0) == abbreviation.charAt(0);
  }

  /** The known name that takes the fewest edits, or null if none is close. */
  public static @Nullable String nearest(String name, Collection<String> known) {
    if (name.length() > LONGEST) {
      return null;
    }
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
    return best;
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
