package org.philog.analysis.lsr.model;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import org.philog.analysis.scev.LoopCount;
import org.philog.analysis.scev.bits.Bits;
import org.philog.analysis.scev.flow.Loop;
import org.philog.analysis.scev.flow.Site;

/** Guesses how often a loop turns, and how often its blocks run on a turn. */
public final class Weights {
  /** The turns of a loop of which nothing is known. Low, as set-up is a sure cost. */
  private static final int USUAL_TURNS = 12;

  private static final int MANY_TURNS = 1000;
  private static final double LEAST_CHANCE = 1.0 / 16;

  private final int turns;
  private final Map<Site, Double> chances = new HashMap<>();

  public Weights(Inductions inductions) {
    Loop loop = inductions.loop();
    LoopCount count = inductions.evolution().count(loop);
    Bits max = count.maxBackedges();
    boolean exact = count.backedges() != null && count.backedges().constant() != null;
    turns = max == null ? USUAL_TURNS : 1 + max.atMost((exact ? MANY_TURNS : USUAL_TURNS) - 1);
    for (Site site : loop.sites()) {
      chances.put(site, loop.runsEveryTurn(site) ? 1 : guess(site, loop));
    }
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

  /** The runs of the header on each entry. */
  public int turns() {
    return turns;
  }

  /** The runs of a block on each turn. A nested loop counts once: invariant code leaves it. */
  public double of(Site site) {
    return chances.getOrDefault(site, 1.0 / turns);
  }
}
