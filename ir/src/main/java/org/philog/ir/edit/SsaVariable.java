package org.philog.ir.edit;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Block;
import org.philog.ir.Builder;
import org.philog.ir.Constant;
import org.philog.ir.DominatorTree;
import org.philog.ir.Function;
import org.philog.ir.Phi;
import org.philog.ir.PredecessorLists;
import org.philog.ir.Type;
import org.philog.ir.Value;

/**
 * Puts one variable at a time into pruned SSA form, after Cytron, Ferrante, Rosen, Wegman and
 * Zadeck ("Efficiently computing static single assignment form", 1991): a phi goes wherever the
 * variable is live and the iterated dominance frontier of its definitions says that two of them
 * meet.
 *
 * <p>The work for a variable is in proportion to where it is live. The function's blocks and edges
 * must stay as they are while this is in use.
 */
public final class SsaVariable {
  /** Where a variable is assigned. */
  public interface Definitions {
    /** The value that a block leaves in the variable; null if the block does not assign it. */
    @Nullable Value atEnd(Block block);
  }

  private final DominatorTree dominators;
  private final PredecessorLists predecessors;
  private final Map<Block, List<Block>> frontiers;

  // By block index. Only the entries of the blocks in liveIn are set.
  private final boolean[] isLiveIn;
  private final @Nullable Value[] atStart;
  private final List<Block> liveIn = new ArrayList<>();

  private @Nullable Definitions definitions;
  private @Nullable Type type;

  public SsaVariable(Function function) {
    dominators = DominatorTree.of(function);
    frontiers = dominators.frontiers();
    predecessors = new PredecessorLists(function);
    isLiveIn = new boolean[function.blocks().size()];
    atStart = new Value[isLiveIn.length];
  }

  public boolean isReachable(Block block) {
    return dominators.contains(block);
  }

  /**
   * Forgets the last variable, and begins one that is read at the start of these reachable blocks.
   */
  public void begin(Type type, Definitions definitions, List<Block> readers) {
    this.type = type;
    this.definitions = definitions;
    for (Block block : liveIn) {
      isLiveIn[block.index()] = false;
      atStart[block.index()] = null;
    }
    liveIn.clear();
    for (Block reader : readers) {
      markLive(reader);
    }
    for (int i = 0; i < liveIn.size(); i++) {
      Block block = liveIn.get(i);
      for (int j = 0; j < predecessors.count(block); j++) {
        Block from = predecessors.get(block, j);
        if (!isLiveIn[from.index()] && isReachable(from) && definitions.atEnd(from) == null) {
          markLive(from);
        }
      }
    }
  }

  private void markLive(Block block) {
    if (!isLiveIn[block.index()]) {
      isLiveIn[block.index()] = true;
      liveIn.add(block);
    }
  }

  /** Makes the phis that assignments in these blocks call for. */
  public List<Phi> placePhis(List<Block> assigning, String nameHint) {
    return complete(new ArrayList<>(), new ArrayDeque<>(assigning), nameHint);
  }

  /**
   * Makes a phi wherever the variable is live just after an assigning block, and all that these
   * call for.
   */
  public List<Phi> placePhisAfterAssignments(String nameHint) {
    List<Phi> phis = new ArrayList<>();
    ArrayDeque<Block> pending = new ArrayDeque<>();
    for (Block block : liveIn) {
      for (int i = 0; i < predecessors.count(block); i++) {
        if (requireNonNull(definitions).atEnd(predecessors.get(block, i)) != null) {
          addPhi(block, nameHint, phis, pending);
        }
      }
    }
    return complete(phis, pending, nameHint);
  }

  private void addPhi(Block block, String nameHint, List<Phi> phis, ArrayDeque<Block> pending) {
    if (isLiveIn[block.index()] && atStart[block.index()] == null) {
      Phi phi = Builder.atEnd(block).phi(requireNonNull(type), nameHint);
      atStart[block.index()] = phi;
      phis.add(phi);
      pending.add(block);
    }
  }

  private List<Phi> complete(List<Phi> phis, ArrayDeque<Block> pending, String nameHint) {
    while (!pending.isEmpty()) {
      for (Block join : frontiers.getOrDefault(pending.remove(), List.of())) {
        addPhi(join, nameHint, phis, pending);
      }
    }
    for (Phi phi : phis) {
      List<Value> values = new ArrayList<>();
      List<Block> blocks = new ArrayList<>();
      for (int i = 0; i < predecessors.count(phi.block()); i++) {
        Block from = predecessors.get(phi.block(), i);
        blocks.add(from);
        values.add(isReachable(from) ? valueAtEnd(from) : Constant.poison(phi.type()));
      }
      phi.setIncoming(values, blocks);
    }
    return phis;
  }

  private Value valueAtEnd(Block block) {
    Value assigned = requireNonNull(definitions).atEnd(block);
    return assigned != null ? assigned : valueAtStart(block);
  }

  /** The value at the start of a block where the variable is live, once the phis are placed. */
  public Value valueAtStart(Block block) {
    List<Block> path = new ArrayList<>();
    Block at = block;
    Value value = atStart[at.index()];
    while (value == null) {
      path.add(at);
      at = dominators.parent(at);
      if (at == null) {
        value = Constant.undef(requireNonNull(type));
        break;
      }
      value = requireNonNull(definitions).atEnd(at);
      value = value != null ? value : atStart[at.index()];
    }
    for (Block passed : path) {
      atStart[passed.index()] = isLiveIn[passed.index()] ? value : null;
    }
    return value;
  }
}
