package org.philog.analysis;

import java.util.List;

/** The providers of the library's relations. Each must be cheap to construct: every run does it. */
final class Providers {
  private static final Provider[] BUILT_IN = {
    // Keep one provider on each line.
  };

  private Providers() {}

  static List<Provider> builtIn() {
    return List.of(BUILT_IN);
  }
}
