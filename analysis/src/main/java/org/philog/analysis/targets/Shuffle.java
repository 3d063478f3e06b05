package org.philog.analysis.targets;

/** The kinds of vector shuffle that targets price apart. */
public enum Shuffle {
  /** Lanes stay in place: a copy, the low part, or two vectors end to end. It is free. */
  IDENTITY("identity"),
  BROADCAST("broadcast"),
  REVERSE("reverse"),
  /** Each lane stays in place, but comes from either source. */
  BLEND("blend"),
  /** A run of lanes that does not start at the first. */
  HIGH_PART("high-half"),
  ONE_SOURCE("one-source"),
  TWO_SOURCES("");

  final String form;

  Shuffle(String form) {
    this.form = form;
  }

  /** Classifies a mask over two sources of {@code lanes} lanes each; -1 stands for any lane. */
  public static Shuffle of(int[] mask, int lanes) {
    boolean first = false;
    boolean second = false;
    boolean zeros = true;
    boolean reversed = mask.length == lanes;
    boolean inPlace = true;
    boolean run = true;
    int start = -1;
    for (int i = 0; i < mask.length; i++) {
      if (mask[i] >= 0) {
        int lane = mask[i] % lanes;
        first |= mask[i] < lanes;
        second |= mask[i] >= lanes;
        zeros &= lane == 0;
        reversed &= lane == lanes - 1 - i;
        inPlace &= lane == i % lanes;
        start = start < 0 ? Math.max(0, mask[i] - i) : start;
        run &= mask[i] == start + i;
      }
    }
    if (run && start % lanes == 0) {
      return IDENTITY;
    }
    if (first && second) {
      return inPlace && mask.length == lanes ? BLEND : TWO_SOURCES;
    }
    if (run && mask.length < lanes) {
      return HIGH_PART;
    }
    return zeros ? BROADCAST : reversed ? REVERSE : ONE_SOURCE;
  }
}
