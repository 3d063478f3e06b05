package org.philog.analysis.cost;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import org.philog.analysis.Facts;
import org.philog.analysis.Row;
import org.philog.analysis.scev.Evolutions;
import org.philog.analysis.scev.ScalarEvolution;
import org.philog.analysis.scev.ScalarEvolution.LoopDisposition;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.flow.Loop;
import org.philog.ir.Block;

/**
 * What is known of how often a loop's header runs.
 *
 * @param exact 0 if it is not a constant
 * @param multiple divides the count; 0 if that cannot be computed on entry
 * @param ragged whether each iteration of the loop around takes the count from new data
 */
public record Trips(long exact, long multiple, boolean ragged) {
  public static final Trips UNKNOWN = new Trips(0, 0, false);

  /** By header, for the loops whose count can be computed. */
  public static Map<Block, Trips> of(Facts facts) {
    Map<Block, Long> exact = new HashMap<>();
    for (Row row : facts.relation("trip_count")) {
      exact.put(row.block(0), row.number(1));
    }
    Map<Block, Trips> trips = new HashMap<>();
    for (Row row : facts.relation("trip_multiple")) {
      Block header = row.block(0);
      ScalarEvolution evolution = Evolutions.of(facts).of(header.function());
      Loop loop = requireNonNull(evolution.flow().loopOf(header));
      Loop outer = loop.parent();
      Expr count = evolution.count(loop).formula();
      boolean ragged =
          outer != null
              && count != null
              && evolution.disposition(count, outer) == LoopDisposition.VARIANT;
      trips.put(header, new Trips(exact.getOrDefault(header, 0L), row.number(1), ragged));
    }
    return trips;
  }

  /** Whether so many copies of the body leave no remainder. */
  boolean isDividedBy(long factor) {
    return multiple > 0 && (exact > 0 ? exact : multiple) % factor == 0;
  }
}
