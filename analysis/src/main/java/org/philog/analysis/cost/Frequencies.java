package org.philog.analysis.cost;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.flow.Loop;
import org.philog.ir.Block;

/**
 * How often each block runs in one call, after Wu and Larus, "Static Branch Frequency and Program
 * Profile Analysis" (MICRO 1994). One iteration of each loop is followed, inner loops first. To the
 * code around it, a loop is then one node that shares all that enters it among its exits.
 */
final class Frequencies {
  /** Of a loop with no profile and no known count. */
  static final int ITERATIONS = 10;

  /** Keeps deep nests and long chains of calls finite. */
  static final double MOST = 1e12;

  /** How often flow is followed around a cycle that is no natural loop. */
  private static final int MOST_SWEEPS = 32;

  private final Body body;
  private final BranchOdds odds;
  private final Folding folding;

  // By block index. Flow is counted for one iteration of the innermost loop around.
  private final double[] waiting;
  private final double[] runs;
  private final double[] entries;
  private final double[] iterations;

  /** The headers of the loops in which a profile counted something. */
  private final BitSet profiled = new BitSet();

  /** By header: the share of a loop's entries that leaves for each block. */
  private final Map<Block, Map<Block, Double>> exits = new HashMap<>();

  /** Only the edges that {@code folding} leaves are taken. */
  Frequencies(Body body, BranchOdds odds, Folding folding) {
    this.body = body;
    this.odds = odds;
    this.folding = folding;
    waiting = new double[body.blockCount()];
    runs = new double[body.blockCount()];
    entries = new double[body.blockCount()];
    iterations = new double[body.blockCount()];
    for (List<Block> members : body.regions()) {
      new Region(members).follow();
    }
    for (Block block : body.order()) {
      Loop loop = body.loop(block);
      int index = block.index();
      if (loop != null && body.isHeader(block)) {
        entries[index] *= headerRuns(loop.parent());
        runs[index] = Math.min(MOST, entries[index] * iterations[index]);
      } else {
        runs[index] *= headerRuns(loop);
      }
    }
  }

  double runs(Block block) {
    return runs[block.index()];
  }

  /** How often the loop is entered. */
  double entries(Block header) {
    return entries[header.index()];
  }

  /** How often the header runs for each entry. */
  double iterations(Block header) {
    return iterations[header.index()];
  }

  private double headerRuns(@Nullable Loop loop) {
    return loop == null ? 1 : runs(loop.headerBlock());
  }

  /** One iteration of a loop, or the one run of the function's body. */
  private final class Region {
    private final List<Block> members;
    private final Block head;
    private final @Nullable Loop loop;
    private final Map<Block, Double> leaving = new LinkedHashMap<>();
    private double repeating;
    private double mostCounted;
    private boolean measured;
    private boolean retreated = true;

    Region(List<Block> members) {
      this.members = members;
      head = members.get(0);
      loop = body.loop(head);
    }

    void follow() {
      waiting[head.index()] = 1;
      for (int sweep = 0; retreated && sweep < MOST_SWEEPS; sweep++) {
        retreated = false;
        for (Block block : members) {
          double flow = waiting[block.index()];
          waiting[block.index()] = 0;
          if (flow > 0) {
            visit(block, flow);
          }
        }
      }
      for (Block block : members) {
        waiting[block.index()] = 0;
      }
      if (loop != null) {
        close(loop);
      }
    }

    private void visit(Block block, double flow) {
      if (!block.equals(head) && body.isHeader(block)) {
        entries[block.index()] += flow;
        measured |= profiled.get(block.index());
        for (Map.Entry<Block, Double> exit : requireNonNull(exits.get(block)).entrySet()) {
          send(block, exit.getKey(), flow * exit.getValue());
        }
        return;
      }
      runs[block.index()] += flow;
      mostCounted = loop == null ? 0 : Math.max(mostCounted, odds.count(block));
      List<Block> targets = folding.successors(block);
      for (int i = 0; i < targets.size(); i++) {
        send(
            block,
            targets.get(i),
            targets.size() == 1 ? flow : flow * odds.probabilities(block)[i]);
      }
    }

    private void send(Block from, Block to, double flow) {
      if (to.equals(head)) {
        repeating += flow;
      } else if (loop != null && !loop.contains(body.loop(to))) {
        leaving.put(to, leaving.getOrDefault(to, 0.0) + flow);
      } else {
        waiting[to.index()] += flow;
        retreated |= !body.isForward(from, to);
      }
    }

    private void close(Loop closed) {
      double left = 0;
      for (double flow : leaving.values()) {
        left += flow;
      }
      for (Map.Entry<Block, Double> exit : leaving.entrySet()) {
        exit.setValue(left > 0 ? exit.getValue() / left : 0);
      }
      exits.put(head, leaving);
      measured |= mostCounted > 0;
      profiled.set(head.index(), measured);
      if (repeating == 0) {
        iterations[head.index()] = 1;
      } else if (!measured) {
        iterations[head.index()] = body.trips(closed);
      } else if (repeating < 1 - 1 / MOST) {
        iterations[head.index()] = 1 / (1 - repeating);
      } else {
        // The profile saw it left only by a call that did not return.
        double calls = Math.max(1, Profile.entryCount(body.function));
        iterations[head.index()] = Math.max(1, mostCounted / calls);
      }
    }
  }
}
