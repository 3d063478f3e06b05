package org.philog.analysis.lsr.model;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import org.philog.analysis.scev.bits.Bits;
import org.philog.analysis.scev.facts.LoopCount;
import org.philog.analysis.scev.flow.Loop;
import org.philog.analysis.scev.flow.Site;

/** Guesses how often a loop iterations, and how often its blocks run on an iteration. */
public final class Weights {
  /** The iterations of a loop of which nothing is known. Low, as set-up is a sure cost. */
  private static final int USUAL_ITERATIONS = 10;

  /** The iterations of a search: a loop with an exit that depends on its data. */
  private static final int SEARCH_ITERATIONS = 3;

  private static final int MANY_ITERATIONS = 1000;
  private static final double LEAST_CHANCE = 1.0 / 16;

  private final int iterations;
  private final double increments;
  private final Map<Site, Double> chances = new HashMap<>();

  public Weights(Inductions inductions) {
    Loop loop = inductions.loop();
    LoopCount count = inductions.evolution().count(loop);
    Bits max = count.maxBackedges();
    boolean exact = count.backedges() != null && count.backedges().constant() != null;
    boolean searches = count.backedges() == null && loop.exiting().size() > 1;
    int most = exact ? MANY_ITERATIONS : searches ? SEARCH_ITERATIONS : USUAL_ITERATIONS;
    iterations = max == null ? most : 1 + max.atMost(most - 1);
    for (Site site : loop.sites()) {
      // The last iteration of a search mostly ends at its first exit.
      Site exit = searches ? loop.exiting().get(0) : site;
      double reached = exit.dominates(site) && !exit.equals(site) ? 1 - 1.0 / (iterations + 1) : 1;
      chances.put(site, loop.runsEveryIteration(site) ? reached : guess(site, loop));
    }
    increments = loop.latches().size() == 1 ? of(loop.latches().get(0)) : 1;
  }

  private double guess(Site site, Loop loop) {
    Site parent = requireNonNull(site.dominator());
    double chance = of(parent);
    if (loop.equals(parent.loop()) && !isJoin(site)) {
      chance /= parent.block().successors().size();
    }
    return Math.max(LEAST_CHANCE, chance);
  }

  private static boolean isJoin(Site site) {
    Loop own = requireNonNull(site.loop());
    int backEdges = own.header().equals(site) ? own.latches().size() : 0;
    return site.block().predecessors().size() - backEdges > 1;
  }

  /** The runs of an increment in each iteration. */
  public double increments() {
    return increments;
  }

  /** The runs of the header on each entry. */
  public int iterations() {
    return iterations;
  }

  /** The runs of a block in each iteration. A nested loop counts once: invariant code leaves it. */
  public double of(Site site) {
    return chances.getOrDefault(site, 1.0 / iterations);
  }
}
