package org.philog.engine.table;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.philog.engine.store.RowStore;

/** Finds a chain of pairs between two values, among as few of the first pairs as hold one. */
final class PairChain {
  private final RowStore pairs;
  private final Map<Long, List<Integer>> pairsOfValue = new HashMap<>();

  /** For each value that the start reaches, the pair by which it was reached. */
  private final Map<Long, Integer> reachedBy = new HashMap<>();

  private PairChain(RowStore pairs) {
    this.pairs = pairs;
  }

  /** Empty if there is none. A value is linked to itself by the first pair that has it. */
  static List<long[]> find(RowStore pairs, long from, long to) {
    PairChain search = new PairChain(pairs);
    search.reachedBy.put(to, -1);
    for (int pair = 0; pair < pairs.size(); pair++) {
      search.add(pair);
      if (search.reachedBy.containsKey(from) && search.pairsOfValue.containsKey(from)) {
        return from == to ? List.of(search.values(pair)) : search.walk(from, to);
      }
    }
    return List.of();
  }

  private long[] values(int pair) {
    return new long[] {pairs.get(pair, 0), pairs.get(pair, 1)};
  }

  private long other(int pair, long value) {
    return pairs.get(pair, 0) == value ? pairs.get(pair, 1) : pairs.get(pair, 0);
  }

  private void add(int pair) {
    Deque<Long> fresh = new ArrayDeque<>();
    for (long value : values(pair)) {
      pairsOfValue.computeIfAbsent(value, absent -> new ArrayList<>()).add(pair);
    }
    for (long value : values(pair)) {
      if (reachedBy.containsKey(value) && reachedBy.putIfAbsent(other(pair, value), pair) == null) {
        fresh.add(other(pair, value));
      }
    }
    while (!fresh.isEmpty()) {
      long value = fresh.removeFirst();
      for (int each : pairsOfValue.getOrDefault(value, List.of())) {
        if (reachedBy.putIfAbsent(other(each, value), each) == null) {
          fresh.add(other(each, value));
        }
      }
    }
  }

  private List<long[]> walk(long from, long to) {
    List<long[]> chain = new ArrayList<>();
    for (long value = from; value != to; ) {
      int pair = Objects.requireNonNull(reachedBy.get(value));
      chain.add(values(pair));
      value = other(pair, value);
    }
    return chain;
  }
}
