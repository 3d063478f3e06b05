package org.philog.engine.table;

import java.util.SplittableRandom;

/** Distances between the rows of a random sample. The seed is fixed, so plans are repeatable. */
final class Gaps {
  private final SplittableRandom random = new SplittableRandom(1);
  private final double scale;

  Gaps(double rate) {
    scale = rate >= 1 ? 0 : 1 / Math.log(1 - rate);
  }

  long next() {
    return 1 + (long) (Math.log(1 - random.nextDouble()) * scale);
  }
}
