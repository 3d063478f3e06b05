package org.philog.analysis.cost;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.philog.ir.Block;
import org.philog.ir.Call;
import org.philog.ir.Function;
import org.philog.ir.FunctionClone;

/**
 * Keeps a profile true through cloning. A call that is sent to a clone takes its count along, out
 * of the original's entry count and out of the weights of the branches that the clone has folded.
 */
public final class CloneCounts {
  /** In each call of the clone, the original's {@code block} runs so often, and goes one way. */
  private record Folded(Block block, Block taken, double runs) {}

  /** A count depends on those of callers, which may have been cloned in the same round. */
  private static final int SWEEPS = 8;

  private static final class Copy {
    final Function original;
    final List<Folded> folded = new ArrayList<>();

    /** The calls sent to it in this round, and the count that they take along. */
    final Set<Call> calls = new LinkedHashSet<>();

    double moved;

    Copy(Function original) {
      this.original = original;
    }
  }

  private final CloneCosts costs;
  private final Map<Function, Copy> copies = new LinkedHashMap<>();

  /** For the calls in the newest clones: their runs in one call of the clone. */
  private final Map<Call, Double> callRuns = new HashMap<>();

  /** The sums of the weights that this round reduces, as they were before. */
  private final Map<Block, Double> totals = new HashMap<>();

  public CloneCounts(CloneCosts costs) {
    this.costs = costs;
  }

  /** Takes note of a new clone, before {@code folding} is applied to it. */
  public void add(Function original, FunctionClone clone, Folding folding) {
    if (Profile.entryCount(original) < 0) {
      return;
    }
    Body body = costs.structure.body(original);
    Frequencies frequencies = costs.frequencies(original, folding);
    Copy copy = new Copy(original);
    for (Block block : body.order()) {
      Block taken = folding.taken(block);
      if (taken != null) {
        copy.folded.add(new Folded(block, taken, frequencies.runs(block)));
      }
    }
    for (Call call : body.calls()) {
      callRuns.put((Call) clone.twin(call), frequencies.runs(call.block()));
      Copy callee = copies.get(call.calledFunction());
      if (callee != null && callee.calls.contains(call)) {
        callee.calls.add((Call) clone.twin(call));
      }
    }
    copies.put(clone.function(), copy);
    Profile.setEntryCount(clone.function(), 0);
  }

  /** Takes note that a call of the clone's original now calls the clone. */
  public void redirect(Call call, Function clone) {
    Copy copy = copies.get(clone);
    if (copy != null) {
      copy.calls.add(call);
    }
  }

  /** Writes what the calls that were sent in this round have changed. */
  public void settle() {
    Map<Function, Double> counts = new HashMap<>();
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
      for (Map.Entry<Function, Copy> entry : copies.entrySet()) {
        move(entry.getKey(), entry.getValue(), counts);
      }
    }
    for (Copy copy : copies.values()) {
      for (Folded folded : copy.moved > 0 ? copy.folded : List.<Folded>of()) {
        reduce(folded, copy.moved);
      }
    }
    for (Map.Entry<Function, Copy> entry : copies.entrySet()) {
      Copy copy = entry.getValue();
      for (Function changed :
          copy.moved > 0 ? List.of(entry.getKey(), copy.original) : List.<Function>of()) {
        Profile.setEntryCount(changed, count(changed, counts));
        costs.forgetFrequencies(changed);
      }
      copy.calls.clear();
      copy.moved = 0;
    }
    callRuns.clear();
    totals.clear();
  }

  private void move(Function clone, Copy copy, Map<Function, Double> counts) {
    double entering = 0;
    double recursion = 0;
    for (Call call : copy.calls) {
      if (call.isPlaced()) {
        Double noted = callRuns.get(call);
        double runs = noted != null ? noted : costs.frequency(call.block());
        recursion += call.function().equals(clone) ? runs : 0;
        entering += call.function().equals(clone) ? 0 : runs * count(call.function(), counts);
      }
    }
    double wanted = entering / Math.max(1 / Frequencies.MOST, 1 - recursion);
    double more = Math.min(wanted - copy.moved, count(copy.original, counts));
    copy.moved += more;
    counts.put(clone, count(clone, counts) + more);
    counts.put(copy.original, count(copy.original, counts) - more);
  }

  private static double count(Function function, Map<Function, Double> counts) {
    return counts.getOrDefault(function, Math.max(0.0, (double) Profile.entryCount(function)));
  }

  /** Takes the flow of so many calls from the way that their clone goes at a folded branch. */
  private void reduce(Folded folded, double calls) {
    Block block = folded.block();
    BranchOdds odds = costs.odds(block.function());
    if (odds.count(block) == 0) {
      return;
    }
    double[] counts = requireNonNull(odds.counts(block));
    double[] weights = requireNonNull(Profile.weights(block));
    // Weights need not be counts: a clone has its original's, and LLVM scales large ones.
    double all = Profile.entryCount(block.function()) * costs.frequency(block);
    double rest =
        all > 0 ? calls * folded.runs() / all * totals.computeIfAbsent(block, odds::count) : 0;
    for (int i = 0; i < counts.length; i++) {
      double part =
          block.successors().get(i).equals(folded.taken()) ? Math.min(rest, counts[i]) : 0;
      weights[i] -= part;
      rest -= part;
    }
    Profile.setWeights(block, weights);
  }
}
