package org.philog.engine.table;

import java.util.Arrays;
import org.philog.engine.store.RowStore;

/**
 * The pairs that a round gives an {@code eqrel}, less those that follow from earlier ones. A rule
 * may offer every pair of a class, and what is kept is still linear in the members.
 */
final class SpanningPairs implements BatchSink {
  private RowStore pairs = new RowStore(2);
  private RowStore members = new RowStore(1);

  /** A union-find forest over the members' numbers: a parent plus one, or 0 for a root. */
  private int[] parents = new int[8];

  @Override
  public synchronized void accept(long[] batch, int count, boolean shared) {
    for (int row = 0; row < count; row++) {
      offer(batch, 2 * row);
    }
  }

  private void offer(long[] batch, int from) {
    int known = members.size();
    int left = root(members.intern(batch, from));
    int right = root(members.intern(batch, from + 1));
    if (left != right) {
      parents[Math.max(left, right)] = Math.min(left, right) + 1;
    }
    if (left != right || members.size() > known) {
      pairs.append(batch, from);
    }
  }

  private int root(int member) {
    if (member == parents.length) {
      parents = Arrays.copyOf(parents, 2 * member);
    }
    int at = member;
    while (parents[at] != 0) {
      int parent = parents[at] - 1;
      parents[at] = parents[parent] == 0 ? parents[at] : parents[parent];
      at = parents[at] - 1;
    }
    return at;
  }

  boolean isEmpty() {
    return pairs.size() == 0;
  }

  /** Hands over the pairs, in order of arrival, and starts anew. */
  RowStore take() {
    RowStore taken = pairs;
    pairs = new RowStore(2);
    members = new RowStore(1);
    parents = new int[8];
    return taken;
  }
}
