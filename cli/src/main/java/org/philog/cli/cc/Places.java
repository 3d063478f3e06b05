package org.philog.cli.cc;

import java.util.Map;
import java.util.Set;
import org.philog.frontend.driver.Place;

/** Where in LLVM's pipeline each pass runs. Passes of one place keep the user's order. */
final class Places {
  private static final Map<String, Place> LATE =
      Map.of(
          // Its hints are for loops as the unroller finds them: inlined into, and vectorized.
          "unroll", Place.UNROLLER,
          // The optimizer would turn its pointers back into indices.
          "lsr", Place.BACK_END);

  /** These find nothing to do in code without a loop, or a use of a function that it defines. */
  static final Set<String> FOR_LOOPS_AND_CALLS = Set.of("specialize", "inline", "unroll", "lsr");

  private Places() {}

  /** Any other pass runs before the inliner, so that the optimizer builds on what it does. */
  static Place of(String pass) {
    return LATE.getOrDefault(pass, Place.INLINER);
  }
}
