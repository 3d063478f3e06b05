package org.philog.analysis.cost;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Block;
import org.philog.ir.Instruction;

/** What is left of a function, and of the callees inlined into it, once constants have folded. */
final class Remainder {
  /** A call that is still live, with the constants that it then passes. */
  private record Inner(InlineSite site, Binding passed, double runs) {}

  private final InlineNode node;

  /** Without what is inlined into it. */
  final Weight own;

  private final boolean ownBranches;
  private boolean branches;
  private boolean open;
  private final List<Inner> calls = new ArrayList<>();
  private @Nullable Weight total;

  Remainder(InlineNode node, Binding binding) {
    this.node = node;
    Folding folding = node.costs.fold(binding);
    Frequencies frequencies = node.costs.frequencies(node.function, folding);
    Weight sum = Weight.NONE;
    boolean forks = false;
    for (Block block : node.body.order()) {
      if (folding.isLive(block)) {
        sum = sum.plus(node.blocks[block.index()].times(frequencies.runs(block)));
        forks |= folding.successors(block).size() > 1;
      }
    }
    List<Instruction> gone = new ArrayList<>(folding.folded());
    for (Instruction touched : folding.touched()) {
      if (touched.isTerminator() && folding.taken(touched.block()) != null) {
        gone.add(touched);
      }
    }
    for (Instruction instruction : gone) {
      double size = node.sizeOf(instruction);
      sum =
          sum.plus(new Weight(-size, 0, -size, size).times(frequencies.runs(instruction.block())));
    }
    for (InlineSite site : node.calls.values()) {
      if (folding.isLive(site.call.block())) {
        calls.add(new Inner(site, site.passed(folding), frequencies.runs(site.call.block())));
      }
    }
    own = sum;
    ownBranches = forks;
  }

  Weight weight() {
    if (total == null) {
      Weight sum = own.plus(new Weight(-Math.min(own.size(), node.slotAccesses), 0, 0, 0));
      branches = ownBranches;
      open = false;
      for (Inner call : calls) {
        InlineSite site = call.site();
        open |= site.chance < 1 || site.callee.remainder(call.passed()).isOpen();
        if (site.isInlined()) {
          branches |= site.callee.remainder(call.passed()).branches();
          // What the call's own constants fold is saved wherever this function runs.
          Weight replaced = new Weight(-site.callSize, -1, -site.callSize, -site.weight().folded());
          sum = sum.plus(site.weight(call.passed()).plus(replaced).times(call.runs()));
        }
      }
      total = sum.bounded();
    }
    return total;
  }

  /** Whether any branch is left. */
  boolean branches() {
    return weight().size() > 0 && branches;
  }

  /** Whether it holds a call that may stay, of a function that the module defines. */
  boolean isOpen() {
    return weight().size() > 0 && open;
  }

  /** Says whether the weight was known. */
  boolean forget() {
    boolean known = total != null;
    total = null;
    return known;
  }
}
