package org.philog.engine.store;

/**
 * Skips bindings that a join has already followed, for as long as that pays.
 *
 * <p>It always remembers the one binding in 32 that its hash picks. Those show how often bindings
 * repeat, and only while they repeat often does it remember the rest. A binding whose values fit
 * side by side in one is remembered for all threads, in a table that is more often in the cache.
 */
public final class RepeatFilter {
  private static final int WINDOW = 64;

  /** So few bindings stay in the cache, and may be too few for the sample to meet one. */
  private static final int ALWAYS_KEPT = 512;

  private static final int MOST_WIDE_KEPT = 1 << 21;
  private static final int SMALL_NEGATIVES = 16;

  private final int arity;
  private final int bits;
  private final SeenValues packed;
  private RowStore wide;
  private int kept;
  private boolean filtering;
  private int sampled;
  private int repeats;

  /** {@code packed} belongs to one place in a plan, whichever thread is there. */
  public RepeatFilter(int arity, SeenValues packed) {
    this.arity = arity;
    this.packed = packed;
    this.bits = Long.SIZE / Math.max(1, arity);
    this.wide = new RowStore(arity);
  }

  /** False only for a binding that came before. */
  public boolean admits(long[] binding) {
    long all = arity == 1 ? binding[0] : 0;
    long excess = 0;
    for (int at = 0; arity > 1 && at < arity; at++) {
      long shifted = binding[at] + SMALL_NEGATIVES;
      all = all << bits | shifted;
      excess |= bits == 0 ? 1 : shifted >>> bits;
    }
    long hash = excess == 0 ? SeenValues.hash(all) : Hashing.of(binding, 0, arity);
    boolean isSampled = ((hash >>> 27) & 31) == 0;
    if (!isSampled && !filtering && kept >= ALWAYS_KEPT) {
      return true;
    }
    boolean fresh = excess == 0 ? packed.add(all, hash) : addWide(binding);
    kept += fresh && kept < ALWAYS_KEPT ? 1 : 0;
    if (isSampled) {
      count(fresh);
    }
    return fresh;
  }

  private boolean addWide(long[] binding) {
    if (wide.size() == MOST_WIDE_KEPT) {
      wide = new RowStore(arity);
    }
    return wide.add(binding, 0);
  }

  private void count(boolean fresh) {
    repeats += fresh ? 0 : 1;
    if (++sampled == WINDOW) {
      filtering = repeats > WINDOW / 4;
      sampled = 0;
      repeats = 0;
    }
  }

  /** No thread is using this filter, or one that shares its table. */
  public void forget() {
    if (kept > 0) {
      packed.clear();
      wide = wide.size() == 0 ? wide : new RowStore(arity);
      kept = 0;
    }
  }
}
