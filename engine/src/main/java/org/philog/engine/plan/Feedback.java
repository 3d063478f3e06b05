package org.philog.engine.plan;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/**
 * What the runs of one rule have shown: the atoms that gave far more rows than a plan assumed.
 * Later plans start from these figures. They only ever rise, so planning again comes to an end.
 */
public final class Feedback {
  /** Estimates that are off by less than this factor are as good as they can be. */
  private static final double TOLERANCE = 3;

  private final Map<Integer, Map<BitSet, Double>> fanOuts = new HashMap<>(0);
  private long work;

  /** The steps that the rule's earlier plans have taken. */
  public long work() {
    return work;
  }

  public void addWork(long steps) {
    work += steps;
  }

  /** The rows that an atom was seen to give for each binding of these columns, or 0. */
  double fanOut(int atom, BitSet given) {
    Map<BitSet, Double> byColumns = fanOuts.isEmpty() ? null : fanOuts.get(atom);
    return byColumns == null ? 0 : byColumns.getOrDefault(given, 0.0);
  }

  /** Whether a fan-out is far above both what its plan assumed and what is known. */
  public boolean isSurprise(Assumption assumption, double observed) {
    return observed
        > TOLERANCE * Math.max(assumption.fanOut, fanOut(assumption.atom, assumption.given));
  }

  public void record(Assumption assumption, double observed) {
    if (observed > Math.max(assumption.fanOut, fanOut(assumption.atom, assumption.given))) {
      fanOuts.putIfAbsent(assumption.atom, new HashMap<>());
      fanOuts.get(assumption.atom).put(assumption.given, observed);
    }
  }
}
