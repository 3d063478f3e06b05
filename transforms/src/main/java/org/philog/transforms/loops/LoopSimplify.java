package org.philog.transforms.loops;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.Analysis;
import org.philog.analysis.Facts;
import org.philog.analysis.Row;
import org.philog.analysis.scev.flow.Loop;
import org.philog.analysis.scev.flow.LoopNest;
import org.philog.ir.Block;
import org.philog.ir.Branch;
import org.philog.ir.Function;
import org.philog.ir.MetadataNode;
import org.philog.ir.Value;
import org.philog.ir.edit.DeadCode;
import org.philog.ir.edit.Edges;
import org.philog.transforms.Pass;
import org.philog.transforms.PassContext;

/**
 * Gives each natural loop a preheader, one latch, and exits that only the loop leads to.
 *
 * <p>Each step puts an empty block on existing edges, and moves the matching phi entries there, so
 * every path runs the same instructions. An edge from an {@code indirectbr} or {@code callbr}, or
 * into a funclet's pad, cannot take a block, and its loop stays short of that one property.
 */
public final class LoopSimplify implements Pass {
  private final @Nullable List<Function> chosen;

  /** Works on every function. */
  public LoopSimplify() {
    chosen = null;
  }

  public LoopSimplify(Collection<Function> functions) {
    chosen = List.copyOf(functions);
  }

  @Override
  public List<String> needs() {
    List<String> needs = new ArrayList<>(LoopNest.NEEDS);
    needs.add("loop_exiting");
    return needs;
  }

  @Override
  public boolean round(PassContext context) {
    Analysis analysis = chosen == null ? context.analysis() : context.analysis(chosen);
    analysis.derive(needs());
    Facts facts = analysis.library();
    LoopNest nest = new LoopNest(facts);
    Map<Value, List<Row>> exiting = facts.relation("loop_exiting").groupBy(0);
    List<Loop> loops = new ArrayList<>(nest.loops());
    loops.sort(new InnerFirst());
    Set<Function> functions = new LinkedHashSet<>();
    for (Loop loop : loops) {
      functions.add(loop.headerBlock().function());
    }
    // An edge from unreachable code may enter a loop anywhere.
    for (Function function : functions) {
      context.count("unreachable blocks removed", DeadCode.removeUnreachableBlocks(function));
    }
    for (Loop loop : loops) {
      context.count("preheaders added", addPreheader(nest, loop) ? 1 : 0);
    }
    // Loops of one depth share no block, so an exit that many of them share is split in one go.
    Map<Block, Map<Loop, Set<Block>>> exits = new LinkedHashMap<>();
    for (int i = 0; i < loops.size(); i++) {
      Loop loop = loops.get(i);
      for (Row row : exiting.getOrDefault(loop.headerBlock(), List.of())) {
        noteExits(nest, loop, row.block(1), exits);
      }
      if (i + 1 == loops.size() || loops.get(i + 1).depth() != loop.depth()) {
        for (Map.Entry<Block, Map<Loop, Set<Block>>> exit : exits.entrySet()) {
          context.count("exits added", dedicate(nest, exit.getKey(), exit.getValue().values()));
        }
        exits.clear();
      }
    }
    for (Loop loop : loops) {
      context.count("latches merged", mergeLatches(nest, loop) ? 1 : 0);
    }
    return false;
  }

  private static final class InnerFirst implements Comparator<Loop> {
    @Override
    public int compare(Loop one, Loop other) {
      return other.depth() - one.depth();
    }
  }

  /** The predecessors of a block that are inside a loop, or else those outside. */
  private static Set<Block> predecessors(LoopNest nest, Block block, Loop loop, boolean inside) {
    Set<Block> found = new LinkedHashSet<>();
    for (Block predecessor : block.predecessors()) {
      if (nest.contains(loop, predecessor) == inside) {
        found.add(predecessor);
      }
    }
    return found;
  }

  private static boolean addPreheader(LoopNest nest, Loop loop) {
    Block header = loop.headerBlock();
    Set<Block> entering = predecessors(nest, header, loop, false);
    boolean hasOne =
        entering.size() == 1
            && entering.iterator().next().terminator() instanceof Branch branch
            && !branch.isConditional();
    return !hasOne
        && !header.isExceptionPad()
        && split(nest, header, entering, ".preheader") != null;
  }

  /**
   * Adds to {@code exits}, which gives for each exit and loop the blocks that lead from one to the
   * other.
   */
  private static void noteExits(
      LoopNest nest, Loop loop, Block exiting, Map<Block, Map<Loop, Set<Block>>> exits) {
    for (Block exit : exiting.successors()) {
      if (!nest.contains(loop, exit)) {
        exits.putIfAbsent(exit, new LinkedHashMap<>());
        Map<Loop, Set<Block>> byLoop = requireNonNull(exits.get(exit));
        byLoop.putIfAbsent(loop, new LinkedHashSet<>());
        requireNonNull(byLoop.get(loop)).add(exiting);
      }
    }
  }

  /** Gives each group of an exit's predecessors an exit of its own, unless it has no others. */
  private static int dedicate(LoopNest nest, Block exit, Collection<Set<Block>> groups) {
    List<Block> predecessors = exit.predecessors();
    List<Set<Block>> splittable = new ArrayList<>();
    for (Set<Block> group : groups) {
      if (!group.containsAll(predecessors) && Edges.canSplit(exit, group)) {
        splittable.add(group);
      }
    }
    Loop around = nest.innermost(exit);
    boolean isPadAndHeader =
        exit.isExceptionPad() && around != null && around.headerBlock() == exit;
    return splittable.isEmpty() || isPadAndHeader
        ? 0
        : splitGroups(nest, exit, splittable, ".loopexit").size();
  }

  private static boolean mergeLatches(LoopNest nest, Loop loop) {
    Block header = loop.headerBlock();
    Set<Block> latches = predecessors(nest, header, loop, true);
    Block merged =
        latches.size() < 2 || header.isExceptionPad()
            ? null
            : split(nest, header, latches, ".backedge");
    if (merged == null) {
      return false;
    }
    // A loop's hints belong on its latch. They hold for the whole loop only if all latches agree.
    MetadataNode hints = latches.iterator().next().terminator().metadata("llvm.loop");
    Block last = header;
    for (Block latch : latches) {
      hints = latch.terminator().metadata("llvm.loop") == hints ? hints : null;
      latch.terminator().setMetadata("llvm.loop", null);
      last = latch;
    }
    merged.terminator().setMetadata("llvm.loop", hints);
    if (last.next() != merged) {
      merged.function().insert(merged, last.next());
    }
    return true;
  }

  private static @Nullable Block split(
      LoopNest nest, Block block, Set<Block> predecessors, String suffix) {
    return Edges.canSplit(block, predecessors)
        ? splitGroups(nest, block, List.of(predecessors), suffix).get(0)
        : null;
  }

  private static List<Block> splitGroups(
      LoopNest nest, Block block, List<Set<Block>> groups, String suffix) {
    List<Block> added =
        Edges.splitGroups(block, groups, block.hasName() ? block.name() + suffix : "");
    for (Block each : added) {
      nest.add(each);
    }
    return added;
  }
}
