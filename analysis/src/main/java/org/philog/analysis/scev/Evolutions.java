package org.philog.analysis.scev;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.philog.analysis.Facts;
import org.philog.analysis.Row;
import org.philog.analysis.scev.flow.Flow;
import org.philog.analysis.scev.flow.Loop;
import org.philog.analysis.scev.flow.LoopNest;
import org.philog.ir.Block;
import org.philog.ir.Call;
import org.philog.ir.Function;

/** The scalar evolution of each function of a module, on the structure that the rules derived. */
public final class Evolutions {
  /** The relations that this reads. A provider that uses it lists them among its needs. */
  public static final List<String> NEEDS =
      List.of(
          "dominator_interval",
          "idom",
          "innermost_loop",
          "loop_parent",
          "back_edge",
          "loop_exiting",
          "sole_entry",
          "promise");

  private final Map<Function, Flow.Builder> builders = new HashMap<>();
  private final Map<Function, Flow> flows = new HashMap<>();
  private final Map<Function, ScalarEvolution> evolutions = new HashMap<>();
  private final List<Function> withLoops = new ArrayList<>();

  /** The one instance for these facts. Ask before changing the module. */
  public static Evolutions of(Facts facts) {
    return facts.shared(
        Evolutions.class,
        new Facts.Factory<Evolutions>() {
          @Override
          public Evolutions make(Facts library) {
            return new Evolutions(library);
          }
        });
  }

  private Evolutions(Facts facts) {
    LoopNest nest = new LoopNest(facts);
    for (Function function : facts.functions()) {
      builders.put(function, new Flow.Builder(function, nest));
    }
    for (Row row : facts.relation("dominator_interval")) {
      Block block = row.block(0);
      builder(block).block(block, (int) row.number(1), (int) row.number(2));
    }
    for (Row row : facts.relation("idom")) {
      builder(row.block(0)).dominator(row.block(0), row.block(1));
    }
    for (Row row : facts.relation("sole_entry")) {
      Block block = row.block(0);
      builder(block).soleEntry(block, row.block(1));
    }
    for (Row row : facts.relation("promise")) {
      builder(row.instruction(0).block()).promise(row.as(Call.class, 0));
    }
    readLoops(facts, nest);
  }

  private void readLoops(Facts facts, LoopNest nest) {
    for (Loop loop : nest.loops()) {
      Block header = loop.headerBlock();
      if (withLoops.isEmpty() || !withLoops.get(withLoops.size() - 1).equals(header.function())) {
        withLoops.add(header.function());
      }
    }
    for (Row row : facts.relation("back_edge")) {
      builder(row.block(1)).latch(row.block(1), row.block(0));
    }
    for (Row row : facts.relation("loop_exiting")) {
      builder(row.block(0)).exiting(row.block(0), row.block(1));
    }
  }

  private Flow.Builder builder(Block block) {
    return Objects.requireNonNull(builders.get(block.function()));
  }

  /** The analysed functions that have a loop, in the order of the text. */
  public List<Function> functionsWithLoops() {
    return withLoops;
  }

  /**
   * The shared analysis of one of the analysed functions. The first call counts its loops. Those
   * counts never change, but other answers may improve with what has been asked before.
   */
  public ScalarEvolution of(Function function) {
    ScalarEvolution evolution = evolutions.get(function);
    if (evolution == null) {
      evolution = fresh(function);
      evolutions.put(function, evolution);
    }
    return evolution;
  }

  /** A new analysis, whose answers depend only on what its caller asks of it. */
  public ScalarEvolution fresh(Function function) {
    Flow flow = flows.get(function);
    if (flow == null) {
      Flow.Builder builder = builders.remove(function);
      if (builder == null) {
        throw new IllegalArgumentException(function + " is not among the analysed functions");
      }
      flow = builder.build();
      flows.put(function, flow);
    }
    return new ScalarEvolution(flow);
  }
}
