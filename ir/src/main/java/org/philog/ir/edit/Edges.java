package org.philog.ir.edit;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.philog.ir.Block;
import org.philog.ir.Builder;
import org.philog.ir.Instruction;
import org.philog.ir.MetadataNode;
import org.philog.ir.Opcode;
import org.philog.ir.Phi;
import org.philog.ir.Switch;
import org.philog.ir.Value;

/** Changes control flow, and keeps the phis right. */
public final class Edges {
  private Edges() {}

  /**
   * Takes one edge's entry from each phi of {@code to}. The terminator is the caller's to change.
   */
  public static void removePhiEntries(Block from, Block to) {
    for (Phi phi : to.phis()) {
      phi.removeIncoming(phi.indexOf(from));
    }
  }

  /** Replaces a br, switch or indirectbr by a branch to one of its successors. */
  public static void keepOnly(Block block, Block successor) {
    Instruction old = block.terminator();
    List<Block> dropped = old.successors();
    dropped.remove(successor);
    for (Block to : dropped) {
      removePhiEntries(block, to);
    }
    Builder.before(old).branch(successor).setMetadata("llvm.loop", old.metadata("llvm.loop"));
    old.erase();
  }

  /** Removes a case, with its entries in the target's phis. */
  public static void removeCase(Switch multiway, int index) {
    removePhiEntries(multiway.block(), multiway.caseTarget(index));
    multiway.removeCase(index);
  }

  /** Replaces an instruction, which is no phi or pad, and all after it by {@code unreachable}. */
  public static void makeUnreachable(Instruction first) {
    Block block = first.block();
    for (Block to : block.successors()) {
      removePhiEntries(block, to);
    }
    MetadataNode location = first.debugLocation();
    while (first.isPlaced()) {
      block.terminator().setDebugRecords(List.of());
      block.terminator().erase();
    }
    Builder.atEnd(block).located(location).unreachable();
  }

  /** Whether {@link #splitPredecessors} can put a block on the edges from these predecessors. */
  public static boolean canSplit(Block block, Collection<Block> predecessors) {
    // Copies of a pad meet in a phi, which cannot take a token. Every funclet's pad gives one.
    boolean possible =
        !block.isExceptionPad()
            || !block.firstNonPhi().type().equals(block.function().module().types().token());
    for (Block predecessor : predecessors) {
      Opcode opcode = predecessor.terminator().opcode();
      possible &=
          opcode != Opcode.INDIRECTBR && opcode != Opcode.CALLBR && opcode != Opcode.UNKNOWN;
    }
    return possible;
  }

  /**
   * Leads all edges from some predecessors through a new block, which it gives. With one
   * predecessor, this splits an edge. A landing pad's other predecessors get a new block too.
   */
  public static Block splitPredecessors(
      Block block, Collection<Block> predecessors, String nameHint) {
    return splitGroups(block, List.of(predecessors), nameHint).get(0);
  }

  /**
   * As {@link #splitPredecessors} for several groups that share no block, in one pass over the
   * phis. Gives the new blocks: one for each group, then any for a landing pad's other
   * predecessors.
   */
  public static List<Block> splitGroups(
      Block block, List<? extends Collection<Block>> groups, String nameHint) {
    Instruction first = block.firstNonPhi();
    Map<Block, Block> middleOf = new HashMap<>();
    List<Block> middles = new ArrayList<>();
    for (Collection<Block> group : groups) {
      middles.add(interpose(first, group, nameHint, middleOf));
    }
    if (first.opcode() == Opcode.LANDINGPAD) {
      List<Block> others = block.predecessors();
      others.removeAll(new HashSet<>(middles));
      if (!others.isEmpty()) {
        middles.add(interpose(first, others, nameHint, middleOf));
      }
    }
    for (Phi phi : block.phis()) {
      moveEntries(phi, middleOf);
    }
    if (first.opcode() == Opcode.LANDINGPAD) {
      movePad(first, middles);
    }
    return middles;
  }

  private static Block interpose(
      Instruction first,
      Collection<Block> predecessors,
      String nameHint,
      Map<Block, Block> middleOf) {
    Block block = first.block();
    Block middle = block.function().addBlockBefore(block, nameHint);
    Builder.atEnd(middle).located(first.debugLocation()).branch(block);
    for (Block predecessor : predecessors) {
      predecessor.terminator().replaceOperand(block, middle);
      middleOf.put(predecessor, middle);
    }
    return middle;
  }

  private static void moveEntries(Phi phi, Map<Block, Block> middleOf) {
    List<Value> values = new ArrayList<>();
    List<Block> blocks = new ArrayList<>();
    Map<Block, List<Integer>> moved = new LinkedHashMap<>();
    for (int i = 0; i < phi.incomingCount(); i++) {
      Block middle = middleOf.get(phi.incomingBlock(i));
      if (middle == null) {
        values.add(phi.incomingValue(i));
        blocks.add(phi.incomingBlock(i));
      } else {
        moved.putIfAbsent(middle, new ArrayList<>());
        requireNonNull(moved.get(middle)).add(i);
      }
    }
    for (Map.Entry<Block, List<Integer>> middle : moved.entrySet()) {
      values.add(merge(phi, middle.getValue(), middle.getKey()));
      blocks.add(middle.getKey());
    }
    phi.setIncoming(values, blocks);
  }

  /** The one value of some of a phi's entries, or else a new phi of them in {@code middle}. */
  private static Value merge(Phi phi, List<Integer> entries, Block middle) {
    List<Value> values = new ArrayList<>();
    List<Block> blocks = new ArrayList<>();
    for (int entry : entries) {
      values.add(phi.incomingValue(entry));
      blocks.add(phi.incomingBlock(entry));
    }
    if (Collections.frequency(values, values.get(0)) == values.size()) {
      return values.get(0);
    }
    Phi part = new Phi(phi.type());
    part.setName(partName(phi));
    part.setIncoming(values, blocks);
    part.insertBefore(middle.terminator());
    return part;
  }

  /**
   * Unwinding must land on a pad, so each new block gets a copy, and a phi takes the pad's place.
   */
  private static void movePad(Instruction pad, List<Block> landings) {
    List<Value> copies = new ArrayList<>();
    for (Block landing : landings) {
      Instruction copy = pad.copy();
      copy.setName(partName(pad));
      copy.insertBefore(landing.terminator());
      copies.add(copy);
    }
    Phi caught = Builder.atEnd(pad.block()).phi(pad.type(), pad.name());
    caught.setIncoming(copies, landings);
    pad.replaceWith(caught);
  }

  private static String partName(Value whole) {
    return whole.hasName() ? whole.name() + ".part" : "";
  }
}
