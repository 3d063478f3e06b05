package org.philog.analysis.scev.flow;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Block;
import org.philog.ir.Call;
import org.philog.ir.Instruction;

/** A reachable block, with its place in the dominator tree and among the loops. */
public final class Site {
  private final Block block;
  private final int first;
  private final int last;
  @Nullable Site dominator;
  @Nullable Loop loop;
  @Nullable Instruction decider;
  List<Call> promises = List.of();

  Site(Block block, int first, int last) {
    this.block = block;
    this.first = first;
    this.last = last;
  }

  /** The one that the other dominates. Null stands for the function's start. */
  public static @Nullable Site later(@Nullable Site a, @Nullable Site b) {
    return a == null || (b != null && b.first > a.first) ? b : a;
  }

  public Block block() {
    return block;
  }

  /** The number in a preorder of the dominator tree. */
  public int order() {
    return first;
  }

  /** Every site dominates itself. */
  public boolean dominates(Site other) {
    return first <= other.first && other.first <= last;
  }

  /** The immediate dominator; null for the entry. */
  public @Nullable Site dominator() {
    return dominator;
  }

  /** The innermost loop around this block. */
  public @Nullable Loop loop() {
    return loop;
  }

  /** The conditional branch or switch through which every path first comes here, if any. */
  public @Nullable Instruction decider() {
    return decider;
  }

  /** The assumptions and guards in this block. They hold at its end. */
  public List<Call> promises() {
    return promises;
  }

  void addPromise(Call call) {
    if (promises.isEmpty()) {
      promises = new ArrayList<>();
    }
    int place = promises.size();
    while (place > 0 && promises.get(place - 1).index() > call.index()) {
      place--;
    }
    promises.add(place, call);
  }

  @Override
  public String toString() {
    return block.identifier();
  }
}
