package org.philog.analysis.dependence;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.flow.Site;

/** An unbounded integer: a loop's iteration number, an opaque value, or a function of others. */
final class Variable {
  /** Even for an original, and one more for its twin. */
  final int id;

  /** The block that gives it a new value; null if it has one value for the whole call. */
  final @Nullable Site home;

  final boolean isCounter;

  /** What holds of it everywhere. Any values of older variables can be extended to satisfy this. */
  final List<Clause> definition = new ArrayList<>();

  private @Nullable Variable twin;

  Variable(int id, @Nullable Site home, boolean isCounter) {
    this.id = id;
    this.home = home;
    this.isCounter = isCounter;
  }

  /** The same variable at the time of a second access. */
  Variable twin() {
    if (twin == null) {
      twin = new Variable(id + 1, home, isCounter);
    }
    return twin;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other;
  }

  @Override
  public int hashCode() {
    return id;
  }
}
