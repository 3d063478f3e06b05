package org.philog.analysis.lsr;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.lsr.model.Inductions;
import org.philog.analysis.lsr.model.Obstacle;
import org.philog.analysis.lsr.model.Prices;
import org.philog.analysis.lsr.model.Problem;
import org.philog.analysis.lsr.model.UseRows;
import org.philog.analysis.lsr.search.Search;
import org.philog.analysis.lsr.search.Solution;
import org.philog.analysis.scev.flow.Loop;

/**
 * The strength reduction of one loop. It is searched on demand, so ask before changing the loop.
 */
public final class Reduction {
  private final Inductions inductions;
  private final Prices prices;
  final UseRows rows = new UseRows();
  private @Nullable Search search;
  private @Nullable Obstacle obstacle;

  Reduction(Inductions inductions, Prices prices) {
    this.inductions = inductions;
    this.prices = prices;
    obstacle = inductions.obstacle();
  }

  public Loop loop() {
    return inductions.loop();
  }

  /** False where it is clear without a search that there is no solution. */
  public boolean isPromising() {
    return obstacle == null;
  }

  /** Null where the loop was not searched. */
  public @Nullable Search search() {
    if (search == null && obstacle == null) {
      Problem problem = Problem.of(inductions, rows, prices);
      if (problem.uses().touchesPad()) {
        obstacle = Obstacle.EXCEPTION_PAD;
      } else if (problem.uses().all().size() > Search.MAX_USES) {
        obstacle = Obstacle.TOO_MANY_USES;
      } else {
        search = new Search(problem);
        obstacle = search.solutions().isEmpty() ? Obstacle.NO_FORMULA : null;
      }
    }
    return search;
  }

  /** The best few, the cheapest first. */
  public List<Solution> solutions() {
    Search done = search();
    return done == null ? List.of() : done.solutions();
  }

  /** Why there is no solution; null where there is one. */
  public @Nullable Obstacle obstacle() {
    return solutions().isEmpty() ? obstacle : null;
  }
}
