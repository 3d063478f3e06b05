package org.philog.ir.edit;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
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
    boolean possible = !block.isExceptionPad() || block.firstNonPhi().opcode() == Opcode.LANDINGPAD;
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
    Set<Block> chosen = new LinkedHashSet<>(predecessors);
    Instruction pad = block.firstNonPhi();
    if (pad.opcode() != Opcode.LANDINGPAD) {
      return interpose(block, chosen, nameHint);
    }
    Set<Block> others = new LinkedHashSet<>(block.predecessors());
    others.removeAll(chosen);
    List<Block> landings = new ArrayList<>(List.of(interpose(block, chosen, nameHint)));
    if (!others.isEmpty()) {
      landings.add(interpose(block, others, nameHint));
    }
    Phi caught = Builder.atEnd(block).phi(pad.type(), pad.name());
    for (Block landing : landings) {
      Instruction copy = pad.copy();
      copy.setName(pad.hasName() ? pad.name() + ".part" : "");
      copy.insertBefore(landing.terminator());
      caught.addIncoming(copy, landing);
    }
    pad.replaceWith(caught);
    return landings.get(0);
  }

  private static Block interpose(Block block, Set<Block> predecessors, String nameHint) {
    Block middle = block.function().addBlockBefore(block, nameHint);
    Builder.atEnd(middle).located(block.firstNonPhi().debugLocation()).branch(block);
    for (Block predecessor : predecessors) {
      predecessor.terminator().replaceOperand(block, middle);
    }
    for (Phi phi : block.phis()) {
      moveEntries(phi, predecessors, middle);
    }
    return middle;
  }

  private static void moveEntries(Phi phi, Set<Block> predecessors, Block middle) {
    List<Value> keptValues = new ArrayList<>();
    List<Block> keptBlocks = new ArrayList<>();
    List<Value> movedValues = new ArrayList<>();
    List<Block> movedBlocks = new ArrayList<>();
    for (int i = 0; i < phi.incomingCount(); i++) {
      boolean moves = predecessors.contains(phi.incomingBlock(i));
      (moves ? movedValues : keptValues).add(phi.incomingValue(i));
      (moves ? movedBlocks : keptBlocks).add(phi.incomingBlock(i));
    }
    Value merged = movedValues.get(0);
    if (Collections.frequency(movedValues, merged) < movedValues.size()) {
      Phi part = new Phi(phi.type());
      part.setName(phi.hasName() ? phi.name() + ".part" : "");
      part.setIncoming(movedValues, movedBlocks);
      part.insertBefore(middle.terminator());
      merged = part;
    }
    keptValues.add(merged);
    keptBlocks.add(middle);
    phi.setIncoming(keptValues, keptBlocks);
  }
}
