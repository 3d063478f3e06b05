package org.philog.analysis.cost;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Block;
import org.philog.ir.Call;
import org.philog.ir.Function;
import org.philog.ir.Instruction;

/** A function's reachable blocks in reverse postorder, with its loops and ephemeral values. */
final class Body {
  final Function function;

  /** By {@link Block#index}: the header of the innermost loop, or -1. */
  private final int[] loop;

  /** By a header's index: the header of the loop around it, or -1. */
  private final int[] parent;

  /** By index: the place in reverse postorder, or -1 if the block is unreachable. */
  private final int[] place;

  private final BitSet ephemeral = new BitSet();
  private final @Nullable Block[] byPlace;
  private @Nullable List<Block> order;
  private @Nullable List<Call> calls;

  Body(Function function) {
    this.function = function;
    int blocks = function.blocks().size();
    loop = new int[blocks];
    Arrays.fill(loop, -1);
    parent = loop.clone();
    place = loop.clone();
    byPlace = new Block[blocks];
  }

  void setPlace(Block block, int number) {
    place[block.index()] = number;
    byPlace[number] = block;
  }

  void setLoop(Block block, Block header) {
    loop[block.index()] = header.index();
  }

  void setParent(Block header, Block outer) {
    parent[header.index()] = outer.index();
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
    return loop[block.index()] == block.index();
  }

  /** Whether an edge leads to the header of a loop that holds its start. */
  boolean isBackEdge(Block from, Block to) {
    int header = loop[from.index()];
    while (header >= 0 && header != to.index()) {
      header = parent[header];
    }
    return header >= 0;
  }

  int depth(Block block) {
    int depth = 0;
    for (int header = loop[block.index()]; header >= 0; header = parent[header]) {
      depth++;
    }
    return depth;
  }

  /** The index of the header of the outermost loop that an edge leaves; -1 if it leaves none. */
  int loopLeft(Block from, Block to) {
    // An edge enters a loop only at its header, so what lies around both ends is around that.
    int around = isHeader(to) && isForward(from, to) ? parent[to.index()] : loop[to.index()];
    int left = -1;
    for (int header = loop[from.index()]; header >= 0 && header != around; ) {
      left = header;
      header = parent[header];
    }
    return left;
  }

  /** Whether the instruction leaves no code, as it only serves assumptions or the debugger. */
  boolean isWeightless(Instruction instruction) {
    return (!ephemeral.isEmpty() && ephemeral.get(instruction.ordinal()))
        || (instruction instanceof Call call && call.intrinsicName().startsWith("llvm.dbg."));
  }
}
