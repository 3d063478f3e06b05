package org.philog.analysis.cost;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.philog.analysis.Facts;
import org.philog.analysis.Row;
import org.philog.analysis.Table;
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
      List.of("block_order", "innermost_loop", "loop_parent", "spec_parameter", "call_order");

  private final Map<Function, Body> bodies = new HashMap<>();
  private final Set<Argument> parameters = new HashSet<>();
  private final List<Function> originals = new ArrayList<>();
  private final Map<Function, List<Function>> clones = new HashMap<>();

  /** From facts of the whole module. */
  public FunctionBodies(Facts facts) {
    read(facts);
    Table order = facts.relation("call_order");
    Function[] sorted = new Function[order.size()];
    for (Row row : order) {
      sorted[(int) row.number(1)] = row.function(0);
    }
    originals.addAll(Arrays.asList(sorted));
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

  /** Gives a clone its original's place in the order of calls. Its body must still be read. */
  public void addClone(Function original, Function clone) {
    List<Function> known = clones.get(original);
    if (known == null) {
      known = new ArrayList<>();
      clones.put(original, known);
    }
    known.add(clone);
  }

  Body body(Function function) {
    return Objects.requireNonNull(bodies.get(function));
  }

  public boolean canSpecialize(Argument argument) {
    return parameters.contains(argument);
  }

  /** The functions still in the module, callers before callees except around recursion. */
  List<Function> callersFirst() {
    List<Function> order = new ArrayList<>();
    Deque<Function> work = new ArrayDeque<>(originals);
    while (!work.isEmpty()) {
      Function function = work.pop();
      if (function.isPlaced()) {
        order.add(function);
      }
      for (Function clone : clones.getOrDefault(function, List.of())) {
        work.push(clone);
      }
    }
    return order;
  }
}
