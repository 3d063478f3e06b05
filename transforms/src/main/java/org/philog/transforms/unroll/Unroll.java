package org.philog.transforms.unroll;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.philog.analysis.Analysis;
import org.philog.analysis.Facts;
import org.philog.analysis.Row;
import org.philog.analysis.cost.CloneCosts;
import org.philog.analysis.cost.Profile;
import org.philog.analysis.cost.Trips;
import org.philog.analysis.cost.UnrollCosts;
import org.philog.ir.Block;
import org.philog.ir.Function;
import org.philog.policy.Expansion;
import org.philog.policy.Unrolling;
import org.philog.transforms.Pass;
import org.philog.transforms.PassContext;
import org.philog.transforms.choice.Chooser;
import org.philog.transforms.choice.Decision;
import org.philog.transforms.choice.InputNames;
import org.philog.transforms.hints.LoopHints;

/**
 * Offers each loop with several factors, and writes the one that the policy prefers as a hint for
 * LLVM's unroller. A loop whose every factor is rejected is marked not to be unrolled.
 *
 * <p>Legal because only an {@code unroll_candidate} is offered, and LLVM keeps the iterations in
 * order.
 */
public final class Unroll implements Pass {
  private static final long[] FACTORS = {2, 4, 8};

  /** No factor is offered that makes a loop larger than this, except the smallest. */
  private static final double MOST_SIZE = 4096;

  /** Under any policy, the pass may add the module's size, or this much if that is more. */
  private static final double LEAST_ALLOWANCE = 10_000;

  private final List<Block> headers = new ArrayList<>();
  private final Map<Block, UnrollCosts> loopCosts = new HashMap<>();
  private final List<Unrolling> candidates = new ArrayList<>();

  @Override
  public List<String> needs() {
    List<String> needs = new ArrayList<>(List.of("unroll_candidate", "trip_multiple"));
    needs.addAll(CloneCosts.NEEDS);
    needs.addAll(LoopHints.NEEDS);
    return needs;
  }

  @Override
  public boolean round(PassContext context) {
    Analysis analysis = context.analysis();
    Facts facts = analysis.library();
    List<Block> loops = new ArrayList<>();
    for (Row row : facts.relation("unroll_candidate")) {
      loops.add(row.block(0));
    }
    if (loops.isEmpty()) {
      return false;
    }
    context.chooser().prepare();
    analysis.derive(needs());
    loops.sort(new InModuleOrder());
    CloneCosts costs = CloneCosts.of(facts);
    long moduleSize = 0;
    for (Function function : facts.functions()) {
      moduleSize += costs.size(function);
    }
    Map<Block, Trips> counts = Trips.of(facts);
    for (Block header : loops) {
      Trips trips = counts.getOrDefault(header, Trips.UNKNOWN);
      offer(header, trips, costs, moduleSize, context.chooser().names());
    }
    LoopHints hints = new LoopHints(facts, false);
    List<Decision> decisions = context.chooser().judge(candidates);
    context.count("loops to unroll", unrollAccepted(decisions, hints));
    context.count("loops kept", keepRejected(decisions, hints));
    return false;
  }

  private void offer(
      Block header, Trips trips, CloneCosts costs, long moduleSize, InputNames names) {
    UnrollCosts loop = new UnrollCosts(costs, header, trips);
    loopCosts.put(header, loop);
    Function function = header.function();
    for (long factor : factors(trips.exact(), loop.size())) {
      UnrollCosts.Effect effect = loop.effect(factor);
      headers.add(header);
      candidates.add(
          new Unrolling(
              names.of(header),
              names.of(function),
              names.copyName(function),
              new Expansion.Costs(
                  Math.round(loop.size()),
                  Math.round(effect.savings()),
                  loop.entries() * costs.frequency(function),
                  loop.entries(),
                  Math.round(loop.work()),
                  Math.round(effect.growth()),
                  loop.calls(),
                  loop.depth(),
                  CloneCosts.asksToBeSmall(function),
                  Profile.entryCount(function) >= 0,
                  moduleSize),
              factor,
              trips.exact(),
              trips.multiple(),
              loop.iterations(),
              loop.exits(),
              trips.ragged(),
              loop.isInnermost(),
              loop.hasVectors(),
              loop.isPreferred(factor)));
    }
  }

  /** A factor that equals the trip count removes the loop. */
  private static List<Long> factors(long tripCount, double size) {
    List<Long> factors = new ArrayList<>();
    for (long factor : FACTORS) {
      if ((tripCount == 0 || factor < tripCount)
          && (factors.isEmpty() || factor * size <= MOST_SIZE)) {
        factors.add(factor);
      }
    }
    if (tripCount > 0
        && tripCount <= LoopHints.MOST_COUNT
        && (factors.isEmpty() || tripCount * size <= MOST_SIZE)) {
      factors.add(tripCount);
    }
    return factors;
  }

  private int unrollAccepted(List<Decision> decisions, LoopHints hints) {
    Map<Block, Long> done = new HashMap<>();
    Map<Block, Double> addedWithin = new HashMap<>();
    double added = 0;
    for (Decision decision : Chooser.accepted(decisions)) {
      Block header = headers.get(decision.index());
      Unrolling chosen = candidates.get(decision.index());
      // The factors of nested loops multiply.
      double growth =
          Math.max(0, chosen.getGrowth())
              + (chosen.getFactor() - 1) * addedWithin.getOrDefault(header, 0.0);
      Map<Block, Double> within = new HashMap<>();
      for (Block outer : requireNonNull(loopCosts.get(header)).enclosing()) {
        within.put(outer, addedWithin.getOrDefault(outer, 0.0) + growth);
        growth *= done.getOrDefault(outer, 1L);
      }
      if (done.containsKey(header)) {
        decision.overruled("the loop has another factor");
      } else if (growth > 0 && added + growth > decision.verdict().growthLimit()) {
        decision.overruled(Decision.OVER_LIMIT);
      } else if (added + growth > Math.max(LEAST_ALLOWANCE, (double) chosen.getModuleSize())) {
        decision.overruled(Decision.OVER_BOUND);
      } else {
        // LLVM takes a count of one as a ban.
        hints.write(
            header, chosen.getFactor() == 1 ? "unroll.full" : "unroll.count", chosen.getFactor());
        done.put(header, chosen.getFactor());
        addedWithin.putAll(within);
        added += growth;
        decision.applied();
      }
    }
    return done.size();
  }

  private int keepRejected(List<Decision> decisions, LoopHints hints) {
    Set<Block> open = new HashSet<>();
    for (Decision decision : decisions) {
      if (!decision.verdict().rejected()) {
        open.add(headers.get(decision.index()));
      }
    }
    int kept = 0;
    for (Decision decision : decisions) {
      Block header = headers.get(decision.index());
      if (!open.contains(header)) {
        kept += hints.write(header, "unroll.disable", 1) ? 1 : 0;
        decision.forbidden();
      }
    }
    return kept;
  }

  private static final class InModuleOrder implements Comparator<Block> {
    @Override
    public int compare(Block left, Block right) {
      int order = Integer.compare(left.function().index(), right.function().index());
      return order != 0 ? order : Integer.compare(left.index(), right.index());
    }
  }
}
