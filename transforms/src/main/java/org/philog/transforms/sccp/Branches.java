package org.philog.transforms.sccp;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Block;
import org.philog.ir.Branch;
import org.philog.ir.Builder;
import org.philog.ir.Instruction;
import org.philog.ir.Metadata;
import org.philog.ir.MetadataNode;
import org.philog.ir.Opcode;
import org.philog.ir.Phi;
import org.philog.ir.Switch;
import org.philog.ir.Value;

/**
 * Takes edges that are never followed out of {@code br}, {@code switch} and {@code indirectbr}.
 * Phis are mended afterwards in one go, since thousands of edges may lead to one block.
 */
final class Branches {
  private final Set<Block> lostEdges = new LinkedHashSet<>();
  private int removed;

  /** Removes a block's edges to these successors. */
  void bar(Block block, Set<Block> barred) {
    Instruction terminator = block.terminator();
    Set<Block> open = new LinkedHashSet<>(terminator.successors());
    open.removeAll(barred);
    if (open.isEmpty()) {
      // The condition is never computed: it follows a call that does not return, say.
      replace(terminator, Instruction.of(Opcode.UNREACHABLE, terminator.type()));
    } else if (open.size() == 1) {
      keepOnly(terminator, open.iterator().next());
    } else if (terminator instanceof Switch choice) {
      Switch smaller = without(choice, barred);
      MetadataNode weights = weightsWithout(choice, barred);
      replace(choice, smaller);
      smaller.setMetadata("prof", weights);
    }
  }

  void keepOnly(Instruction terminator, Block successor) {
    replace(terminator, new Branch(successor));
  }

  /** Drops the phis' entries for the edges removed since the last call, and counts those edges. */
  int mendPhis() {
    for (Block block : lostEdges) {
      for (Phi phi : block.phis()) {
        keepEntries(phi, block.predecessors());
      }
    }
    lostEdges.clear();
    int count = removed;
    removed = 0;
    return count;
  }

  /** If the default is barred, the last case takes its place. */
  private static Switch without(Switch choice, Set<Block> barred) {
    List<Value> operands = new ArrayList<>(List.of(choice.condition(), choice.defaultTarget()));
    for (int i = 0; i < choice.caseCount(); i++) {
      if (!barred.contains(choice.caseTarget(i))) {
        operands.add(choice.caseValue(i));
        operands.add(choice.caseTarget(i));
      }
    }
    if (barred.contains(choice.defaultTarget())) {
      Value last = operands.remove(operands.size() - 1);
      operands.remove(operands.size() - 1);
      operands.set(1, last);
    }
    return new Switch(operands.toArray(new Value[0]));
  }

  /** The branch weights of {@link #without}; null if the switch has none. */
  private static @Nullable MetadataNode weightsWithout(Switch choice, Set<Block> barred) {
    MetadataNode profile = choice.metadata("prof");
    // Labels come first, then the default's weight, then one for each case.
    int first = profile == null ? 0 : profile.operands().size() - choice.caseCount();
    if (profile == null || first < 2) {
      return null;
    }
    List<Metadata> kept = new ArrayList<>(profile.operands().subList(0, first));
    for (int i = 0; i < choice.caseCount(); i++) {
      if (!barred.contains(choice.caseTarget(i))) {
        kept.add(profile.operands().get(first + i));
      }
    }
    if (barred.contains(choice.defaultTarget())) {
      kept.set(first - 1, kept.remove(kept.size() - 1));
    }
    List<String> unnamed = Collections.nCopies(kept.size(), "");
    return choice.module().metadata().newNode(new MetadataNode.Content("", false, unnamed, kept));
  }

  private void replace(Instruction old, Instruction terminator) {
    List<Block> successors = old.successors();
    lostEdges.addAll(successors);
    removed += successors.size() - terminator.successors().size();
    Builder.before(old).add(terminator, "");
    if (terminator.opcode() != Opcode.UNREACHABLE) {
      terminator.setMetadata("llvm.loop", old.metadata("llvm.loop"));
    }
    old.erase();
  }

  private static void keepEntries(Phi phi, List<Block> predecessors) {
    if (predecessors.size() == phi.incomingCount()) {
      return;
    }
    Map<Block, Integer> edges = new HashMap<>();
    for (Block predecessor : predecessors) {
      edges.put(predecessor, edges.getOrDefault(predecessor, 0) + 1);
    }
    List<Value> values = new ArrayList<>();
    List<Block> blocks = new ArrayList<>();
    for (int i = 0; i < phi.incomingCount(); i++) {
      int left = edges.getOrDefault(phi.incomingBlock(i), 0);
      if (left > 0) {
        edges.put(phi.incomingBlock(i), left - 1);
        values.add(phi.incomingValue(i));
        blocks.add(phi.incomingBlock(i));
      }
    }
    phi.setIncoming(values, blocks);
  }
}
