package org.philog.engine.store;

/**
 * Skips bindings that a join has already followed, for as long as that pays.
 *
 * <p>It always remembers the one binding in 32 that its hash picks. Those show how often bindings
 * repeat, and only while they repeat often does it remember the rest.
 */
public final class RepeatFilter {
  private static final int WINDOW = 64;

  /** So few bindings stay in the cache, and may be too few for the sample to meet one. */
  private static final int ALWAYS_KEPT = 512;

  private final int arity;
  private RowStore seen;
  private boolean filtering;
  private int sampled;
  private int repeats;

  public RepeatFilter(int arity) {
    this.arity = arity;
    this.seen = new RowStore(arity);
  }

  /** False only for a binding that came before. */
  public boolean admits(long[] binding) {
    if (((Hashing.of(binding, 0, arity) >>> 27) & 31) == 0) {
      return sample(binding);
    }
    return !(filtering || seen.size() < ALWAYS_KEPT) || seen.add(binding, 0);
  }

  private boolean sample(long[] binding) {
    boolean fresh = seen.add(binding, 0);
    repeats += fresh ? 0 : 1;
    if (++sampled == WINDOW) {
      filtering = repeats > WINDOW / 4;
      sampled = 0;
      repeats = 0;
    }
    return fresh;
  }

  public void forget() {
    if (seen.size() > 0) {
      seen = new RowStore(arity);
    }
  }
}
