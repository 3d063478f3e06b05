package org.philog.engine.store;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Skips bindings that a join has already followed, for as long as that pays.
 *
 * <p>It always remembers the one binding in 32 that its hash picks. Those show how often bindings
 * repeat, and only while they repeat often does it remember the rest. It may forget, so its table
 * holds the bindings themselves and has a bounded size.
 */
public final class RepeatFilter {
  private static final int WINDOW = 64;

  /** So few bindings stay in the cache, and may be too few for the sample to meet one. */
  private static final int ALWAYS_KEPT = 512;

  private static final int MOST_VALUES = 1 << 23;

  /** Marks a used place: a binding's first value is stored with these bits flipped. */
  private static final long USED = 0x5bd1e9955bd1e995L;

  private static final int MOST_PACKED = 4;
  private static final int SMALL_NEGATIVES = 16;

  private final int arity;

  /** For bindings that fit in one value, whose table is more often in the cache. */
  private final @Nullable RepeatFilter packed;

  private final long[] packedBinding = new long[1];
  private long[] table = new long[0];
  private int places;
  private int kept;
  private boolean filtering;
  private int sampled;
  private int repeats;

  public RepeatFilter(int arity) {
    this.arity = arity;
    this.packed = arity > 1 && arity <= MOST_PACKED ? new RepeatFilter(1) : null;
  }

  /** Puts small values side by side in one. False if one of them is too large. */
  private boolean pack(long[] binding) {
    int bits = Long.SIZE / arity;
    long all = 0;
    long excess = 0;
    for (long value : binding) {
      long shifted = value + SMALL_NEGATIVES;
      all = all << bits | shifted;
      excess |= shifted >>> bits;
    }
    packedBinding[0] = all;
    return excess == 0;
  }

  /** False only for a binding that came before. */
  public boolean admits(long[] binding) {
    if (arity == 0) {
      boolean first = kept == 0;
      kept = 1;
      return first;
    }
    if (packed != null && pack(binding)) {
      return packed.admits(packedBinding);
    }
    long hash = hash(binding);
    if (((hash >>> 27) & 31) == 0) {
      return sample(add(hash, binding));
    }
    return !(filtering || kept < ALWAYS_KEPT) || add(hash, binding);
  }

  /**
   * Mixed once more, so that the bits which pick the sample depend on a packed value's high end.
   */
  private long hash(long[] binding) {
    long hash = Hashing.of(binding, 0, arity);
    return Hashing.of(hash ^ (hash >>> 32));
  }

  private boolean sample(boolean fresh) {
    repeats += fresh ? 0 : 1;
    if (++sampled == WINDOW) {
      filtering = repeats > WINDOW / 4;
      sampled = 0;
      repeats = 0;
    }
    return fresh;
  }

  private boolean add(long hash, long[] binding) {
    if (3 * kept >= 2 * places) {
      grow();
    }
    long[] known = table;
    long first = binding[0] ^ USED;
    int at = Hashing.slot(hash, places) * arity;
    for (; known[at] != 0; at = at + arity == known.length ? 0 : at + arity) {
      if (known[at] == first && agrees(at, binding)) {
        return false;
      }
    }
    known[at] = first;
    for (int column = 1; column < arity; column++) {
      known[at + column] = binding[column];
    }
    kept++;
    return true;
  }

  private boolean agrees(int at, long[] binding) {
    for (int column = 1; column < arity; column++) {
      if (table[at + column] != binding[column]) {
        return false;
      }
    }
    return true;
  }

  /** A table of the greatest size starts anew. */
  private void grow() {
    long[] old = table;
    kept = 0;
    if (old.length > MOST_VALUES / 2) {
      Arrays.fill(old, 0);
      return;
    }
    places = Math.max(64, places * (places < 1 << 16 ? 4 : 2));
    table = new long[places * arity];
    long[] binding = new long[arity];
    for (int at = 0; at < old.length; at += arity) {
      if (old[at] != 0) {
        System.arraycopy(old, at, binding, 0, arity);
        binding[0] ^= USED;
        add(hash(binding), binding);
      }
    }
  }

  public void forget() {
    if (packed != null) {
      packed.forget();
    }
    if (places > 1024) {
      table = new long[0];
      places = 0;
    } else if (kept > 0) {
      Arrays.fill(table, 0);
    }
    kept = 0;
  }
}
