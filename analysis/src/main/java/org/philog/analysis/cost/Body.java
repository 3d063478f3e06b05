package org.philog.analysis.cost;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.flow.Loop;
import org.philog.analysis.scev.flow.LoopNest;
import org.philog.ir.Block;
import org.philog.ir.Call;
import org.philog.ir.Function;
import org.philog.ir.Instruction;

/** A function's reachable blocks in reverse postorder, with its loops and ephemeral values. */
final class Body {
  final Function function;

  /** By {@link Block#index}: the innermost loop. */
  private final @Nullable Loop[] loop;

  /** By index: the place in reverse postorder, or -1 if the block is unreachable. */
  private final int[] place;

  private final BitSet ephemeral = new BitSet();
  private final @Nullable Block[] byPlace;
  private @Nullable List<Block> order;
  private @Nullable List<Call> calls;
  private @Nullable List<List<Block>> regions;
  private final Map<Block, Double> trips = new HashMap<>();

  Body(Function function, LoopNest nest) {
    this.function = function;
    int blocks = function.blocks().size();
    loop = new Loop[blocks];
    for (Block block : function.blocks()) {
      loop[block.index()] = nest.innermost(block);
    }
    place = new int[blocks];
    Arrays.fill(place, -1);
    byPlace = new Block[blocks];
  }

  void setPlace(Block block, int number) {
    place[block.index()] = number;
    byPlace[number] = block;
  }

  void setEphemeral(Instruction instruction) {
    ephemeral.set(instruction.ordinal());
  }

  int blockCount() {
    return loop.length;
  }

  List<Block> order() {
    if (order == null) {
      order = new ArrayList<>(byPlace.length);
      for (Block block : byPlace) {
        if (block != null) {
          order.add(block);
        }
      }
    }
    return order;
  }

  /** The reachable calls, other than those of declarations. */
  List<Call> calls() {
    if (calls == null) {
      calls = new ArrayList<>();
      for (Block block : order()) {
        for (Instruction at = block.first(); at != null; at = at.next()) {
          if (at instanceof Call call
              && !(call.callee() instanceof Function callee && callee.isDeclaration())) {
            calls.add(call);
          }
        }
      }
    }
    return calls;
  }

  boolean isReachable(Block block) {
    return place[block.index()] >= 0;
  }

  /** Whether an edge between reachable blocks closes no cycle. */
  boolean isForward(Block from, Block to) {
    return place[from.index()] < place[to.index()];
  }

  boolean isHeader(Block block) {
    Loop around = loop[block.index()];
    return around != null && around.headerBlock().equals(block);
  }

  /** Whether an edge leads to the header of a loop that holds its start. */
  boolean isBackEdge(Block from, Block to) {
    return isHeader(to) && requireNonNull(loop[to.index()]).contains(loop[from.index()]);
  }

  int depth(Block block) {
    Loop around = loop[block.index()];
    return around == null ? 0 : around.depth();
  }

  /** The innermost loop that holds the block. */
  @Nullable Loop loop(Block block) {
    return loop[block.index()];
  }

  void setTrips(Block header, long count) {
    trips.put(header, (double) count);
  }

  /** How often the header runs for each entry: a known count, or else a guess. */
  double trips(Loop around) {
    return trips.getOrDefault(around.headerBlock(), (double) Frequencies.ITERATIONS);
  }

  /**
   * For each loop, inner ones first, and last for the function: its own blocks and the headers of
   * the loops directly inside it, in reverse postorder.
   */
  List<List<Block>> regions() {
    if (regions == null) {
      regions = new ArrayList<>(List.of(new ArrayList<>()));
      Map<@Nullable Loop, List<Block>> members = new HashMap<>();
      members.put(null, regions.get(0));
      for (Block block : order()) {
        Loop around = loop(block);
        if (around != null && isHeader(block)) {
          requireNonNull(members.get(around.parent())).add(block);
          regions.add(new ArrayList<>());
          members.put(around, regions.get(regions.size() - 1));
        }
        requireNonNull(members.get(around)).add(block);
      }
      Collections.reverse(regions);
    }
    return regions;
  }

  /** A loop's blocks, those of nested loops included, in reverse postorder. */
  List<Block> blocks(Loop around) {
    List<Block> held = new ArrayList<>();
    int end = place[around.headerBlock().index()];
    for (int at = end; at <= end; at++) {
      Block block = order().get(at);
      if (around.contains(loop(block))) {
        held.add(block);
        for (Block next : block.successors()) {
          end = around.contains(loop(next)) ? Math.max(end, place[next.index()]) : end;
        }
      }
    }
    return held;
  }

  /** Whether the instruction leaves no code, as it only serves assumptions or the debugger. */
  boolean isWeightless(Instruction instruction) {
    return (!ephemeral.isEmpty() && ephemeral.get(instruction.ordinal()))
        || (instruction instanceof Call call && call.intrinsicName().startsWith("llvm.dbg."));
  }
}
