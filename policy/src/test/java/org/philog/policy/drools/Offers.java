package org.philog.policy.drools;

import java.util.List;
import org.philog.policy.Specialization;

/** Candidates with just the numbers that a test cares about. */
final class Offers {
  private Offers() {}

  static Specialization clone(String function, long bonus, long instructions) {
    return clone(function, "function", 1, bonus, instructions);
  }

  static Specialization clone(
      String function, String kind, long alternatives, long bonus, long instructions) {
    return new Specialization(
        function,
        "",
        List.of(function + ":%f"),
        List.of("ptr @g"),
        kind,
        bonus,
        5 * instructions,
        1,
        0,
        alternatives,
        instructions,
        instructions,
        instructions,
        0,
        instructions,
        1,
        0,
        false,
        false,
        false,
        100_000);
  }
}
