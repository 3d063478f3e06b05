package org.philog.analysis.scev.flow;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Block;
import org.philog.ir.Branch;
import org.philog.ir.Call;
import org.philog.ir.Function;
import org.philog.ir.Instruction;
import org.philog.ir.Switch;
import org.philog.ir.Value;

/** The structure of one function. It describes the IR as it was, and does not follow changes. */
public final class Flow {
  private final Function function;
  private final Map<Block, Site> sites;
  private final List<Loop> loops = new ArrayList<>();

  private Flow(Function function) {
    this.function = function;
    sites = new HashMap<>(2 * function.blocks().size());
  }

  public Function function() {
    return function;
  }

  /** Null for a block that cannot be reached. */
  public @Nullable Site site(Block block) {
    return sites.get(block);
  }

  /** The block of a reachable instruction; null for any other value. */
  public @Nullable Site home(Value value) {
    return value instanceof Instruction instruction ? sites.get(instruction.block()) : null;
  }

  /** Every loop, after those whose headers dominate its own: so outer loops come first. */
  public List<Loop> loops() {
    return loops;
  }

  /** The innermost loop around a block. */
  public @Nullable Loop loopOf(Block block) {
    Site site = sites.get(block);
    return site == null ? null : site.loop;
  }

  /** Takes the rows of the structural relations, those of {@link #block} first. */
  public static final class Builder implements Comparator<Site> {
    private final Flow flow;
    private final LoopNest nest;

    public Builder(Function function, LoopNest nest) {
      this.nest = nest;
      flow = new Flow(function);
    }

    /** A reachable block, and the preorder numbers of the blocks that it dominates. */
    public void block(Block block, int first, int last) {
      flow.sites.put(block, new Site(block, first, last));
    }

    public void dominator(Block block, Block parent) {
      site(block).dominator = site(parent);
    }

    /** Every path first comes to {@code block} by the edge from {@code from}. */
    public void soleEntry(Block block, Block from) {
      Instruction terminator = from.terminator();
      if (terminator instanceof Switch
          || (terminator instanceof Branch branch
              && branch.isConditional()
              && !branch.ifTrue().equals(branch.ifFalse()))) {
        site(block).decider = terminator;
      }
    }

    /** An assumption or a guard. */
    public void promise(Call call) {
      Site site = flow.home(call);
      if (site != null) {
        site.addPromise(call);
      }
    }

    public void latch(Block header, Block latch) {
      loop(header).latches.add(site(latch));
    }

    public void exiting(Block header, Block exiting) {
      loop(header).exiting.add(site(exiting));
    }

    public Flow build() {
      List<Site> inLoops = new ArrayList<>();
      for (Site site : flow.sites.values()) {
        site.loop = nest.innermost(site.block());
        if (site.loop != null) {
          inLoops.add(site);
        }
      }
      inLoops.sort(this);
      for (Site site : inLoops) {
        Loop own = Objects.requireNonNull(site.loop);
        if (own.headerBlock().equals(site.block())) {
          add(own, site);
        }
        for (Loop loop = own; loop != null; loop = loop.parent) {
          loop.sites.add(site);
        }
      }
      return flow;
    }

    private void add(Loop loop, Site header) {
      loop.header = header;
      loop.index = flow.loops.size();
      flow.loops.add(loop);
      loop.latches.sort(this);
      loop.exiting.sort(this);
    }

    @Override
    public int compare(Site a, Site b) {
      return Integer.compare(a.order(), b.order());
    }

    private Site site(Block block) {
      return Objects.requireNonNull(flow.sites.get(block));
    }

    private Loop loop(Block header) {
      return Objects.requireNonNull(nest.innermost(header));
    }
  }
}
