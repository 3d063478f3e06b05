package org.philog.cli.cc;

import java.util.Map;
import org.philog.frontend.driver.Place;

/** Where in LLVM's pipeline each pass runs. Passes of one place keep the user's order. */
final class Places {
  private static final Map<String, Place> LATE =
      Map.of(
          // Its hints are for loops as the unroller finds them: inlined into, and vectorized.
          "unroll", Place.UNROLLER,
          // The optimizer would turn its pointers back into indices.
          "lsr", Place.BACK_END);

  private Places() {}

  /** Any other pass runs before the inliner, so that the optimizer builds on what it does. */
  static Place of(String pass) {
    return LATE.getOrDefault(pass, Place.INLINER);
  }
}
