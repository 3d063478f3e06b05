package org.philog.analysis.cost;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.philog.analysis.Facts;
import org.philog.analysis.Row;
import org.philog.analysis.scev.flow.LoopNest;
import org.philog.ir.Argument;
import org.philog.ir.Function;

/**
 * What the estimates need from the rules: block order, loops, ephemeral values and the parameters
 * that may be specialized. It stays true of a function as long as only its callees change, so a
 * pass reads each body once.
 */
public final class FunctionBodies {
  /**
   * The relations that {@link #read} reads. If the module has assumptions, also {@code ephemeral}.
   */
  public static final List<String> NEEDS =
      List.of("block_order", "innermost_loop", "loop_parent", "spec_parameter");

  private final Map<Function, Body> bodies = new LinkedHashMap<>();
  private final Set<Argument> parameters = new HashSet<>();

  /** From facts of the whole module. */
  public FunctionBodies(Facts facts) {
    read(facts);
  }

  /** Takes in the bodies that these facts cover. */
  public void read(Facts facts) {
    LoopNest nest = new LoopNest(facts);
    Set<Function> unseen = new HashSet<>();
    for (Function function : facts.functions()) {
      if (bodies.put(function, new Body(function, nest)) == null) {
        unseen.add(function);
      }
    }
    for (Row row : facts.relation("block_order")) {
      body(row.block(0).function()).setPlace(row.block(0), (int) row.number(1));
    }
    for (Row row : facts.relation("spec_parameter")) {
      // Facts of a part of the module can miss an obstacle, so a function's first answer stands.
      if (unseen.contains(row.function(1))) {
        parameters.add(row.argument(0));
      }
    }
  }

  /** Takes in {@code ephemeral}, for bodies already read. Only those with assumptions need it. */
  public void readEphemeral(Facts facts) {
    for (Row row : facts.relation("ephemeral")) {
      body(row.instruction(0).function()).setEphemeral(row.instruction(0));
    }
  }

  /** Takes in the loops' counts, for bodies already read. Without them, each loop is a guess. */
  public void readTrips(Facts facts) {
    for (Row row : facts.relation("max_trip_count")) {
      body(row.block(0).function())
          .setTrips(row.block(0), Math.min(Frequencies.ITERATIONS, row.number(1)));
    }
    for (Row row : facts.relation("trip_count")) {
      body(row.block(0).function()).setTrips(row.block(0), row.number(1));
    }
  }

  Body body(Function function) {
    return Objects.requireNonNull(bodies.get(function));
  }

  public boolean canSpecialize(Argument argument) {
    return parameters.contains(argument);
  }

  /** The functions that were read and are still in the module. */
  List<Function> functions() {
    List<Function> placed = new ArrayList<>();
    for (Function function : bodies.keySet()) {
      if (function.isPlaced()) {
        placed.add(function);
      }
    }
    return placed;
  }
}
