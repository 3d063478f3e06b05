package org.philog.analysis.cost;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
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

  /** The index of the header of the outermost loop that an edge leaves; -1 if it leaves none. */
  int loopLeft(Block from, Block to) {
    int left = -1;
    for (Loop around = loop[from.index()];
        around != null && !around.contains(loop[to.index()]);
        around = around.parent()) {
      left = around.headerBlock().index();
    }
    return left;
  }

  /** Whether the instruction leaves no code, as it only serves assumptions or the debugger. */
  boolean isWeightless(Instruction instruction) {
    return (!ephemeral.isEmpty() && ephemeral.get(instruction.ordinal()))
        || (instruction instanceof Call call && call.intrinsicName().startsWith("llvm.dbg."));
  }
}
