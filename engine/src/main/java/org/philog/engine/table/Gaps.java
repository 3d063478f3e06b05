package org.philog.engine.table;

import java.util.SplittableRandom;

/** Distances between the rows of a random sample. It is seeded, so plans are repeatable. */
final class Gaps {
  private final SplittableRandom random;
  private final double scale;

  /** Each row is taken with probability {@code rate}. */
  Gaps(double rate, long seed) {
    random = new SplittableRandom(seed);
    scale = rate >= 1 || rate <= 0 ? 0 : 1 / Math.log1p(-rate);
  }

  /** About how far apart the rows lie. */
  double mean() {
    return 1 - scale;
  }

  long next() {
    return 1 + (long) (Math.log(1 - random.nextDouble()) * scale);
  }
}
