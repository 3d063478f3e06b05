package org.philog.transforms.inline;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.Analysis;
import org.philog.analysis.Facts;
import org.philog.analysis.cost.CloneCosts;
import org.philog.analysis.cost.InlineGraph;
import org.philog.analysis.cost.InlineSite;
import org.philog.analysis.cost.Profile;
import org.philog.ir.Call;
import org.philog.ir.Function;
import org.philog.ir.Value;
import org.philog.policy.Expansion;
import org.philog.policy.Inlining;
import org.philog.transforms.Pass;
import org.philog.transforms.PassContext;
import org.philog.transforms.choice.Chooser;
import org.philog.transforms.choice.Decision;
import org.philog.transforms.choice.InputNames;
import org.philog.transforms.hints.InlineHints;

/**
 * Marks each call that the policy accepts {@code alwaysinline}, and each that it rejects {@code
 * noinline}. LLVM's inliner carries that out, and decides the other calls as ever.
 *
 * <p>Legal because only an {@code inline_candidate} is offered, and no {@code noinline_obstacle} is
 * marked {@code noinline}.
 */
public final class Inline implements Pass {
  /** Under any policy, the pass may add the module's size, or this much if that is more. */
  private static final double LEAST_ALLOWANCE = 10_000;

  /** The most calls of one function that are weighed as a group. */
  private static final int MOST_TOGETHER = 64;

  @Override
  public List<String> needs() {
    List<String> needs = new ArrayList<>(InlineGraph.NEEDS);
    needs.addAll(CloneCosts.NEEDS);
    needs.addAll(InlineHints.NEEDS);
    return needs;
  }

  @Override
  public boolean round(PassContext context) {
    Analysis analysis = context.analysis();
    Facts facts = analysis.library();
    if (facts.relation("inline_candidate").isEmpty()) {
      return false;
    }
    context.chooser().prepare();
    analysis.derive(needs());
    CloneCosts costs = CloneCosts.of(facts);
    InlineGraph graph = new InlineGraph(facts, costs);
    List<Inlining> candidates = new ArrayList<>();
    for (InlineSite site : graph.candidates()) {
      candidates.add(describe(site, graph, costs, context.chooser().names()));
    }
    new Choices(graph, new InlineHints(facts, false), context)
        .apply(context.chooser().judge(candidates));
    return false;
  }

  private static Inlining describe(
      InlineSite site, InlineGraph graph, CloneCosts costs, InputNames names) {
    Call call = site.call();
    Function caller = call.function();
    double local = costs.frequency(call.block());
    return new Inlining(
        names.of(call),
        names.of(caller),
        names.of(call.callee()),
        names.copyName(caller),
        new Expansion.Costs(
            Math.round(site.size()),
            Math.round(site.savings()),
            local * costs.frequency(caller),
            local,
            Math.round(site.work()),
            Math.round(site.growth()),
            Math.round(site.calls()),
            site.depth(),
            CloneCosts.asksToBeSmall(caller),
            Profile.entryCount(caller) >= 0,
            Math.round(graph.moduleSize())),
        Math.round(graph.totalGrowth(site)),
        site.siblings(),
        site.constants(),
        Math.round(site.callerSize()),
        site.chance(),
        site.isOpen(),
        site.isCalleeRemovable(),
        site.isInRecursion());
  }

  /** Applies verdicts one by one, since each changes what the next would add. */
  private static final class Choices {
    private final InlineGraph graph;
    private final InlineHints hints;
    private final PassContext context;

    /** By callee: the accepted calls that LLVM might not inline by itself, and that still wait. */
    private final Map<Value, Set<Decision>> waiting = new HashMap<>();

    private double added;

    Choices(InlineGraph graph, InlineHints hints, PassContext context) {
      this.graph = graph;
      this.hints = hints;
      this.context = context;
    }

    void apply(List<Decision> decisions) {
      for (Decision decision : decisions) {
        InlineSite site = site(decision);
        if (decision.verdict().rejected()) {
          forbid(decision);
        } else if (decision.verdict().accepted() && site.chance() < 1) {
          waiting.putIfAbsent(site.call().callee(), new LinkedHashSet<>());
          requireNonNull(waiting.get(site.call().callee())).add(decision);
        }
      }
      for (Decision decision : Chooser.accepted(decisions)) {
        if (!decision.isApplied()) {
          consider(decision);
        }
      }
    }

    private void forbid(Decision decision) {
      InlineSite site = site(decision);
      String refusal = hints.refusal(site.call(), "never");
      if (refusal != null) {
        decision.overruled(refusal);
        return;
      }
      graph.set(site, 0);
      InlineHints.write(site.call(), false);
      decision.forbidden();
      context.count("calls kept", 1);
    }

    private void consider(Decision decision) {
      InlineSite site = site(decision);
      String hazard = hazard(site);
      if (hazard != null) {
        decision.overruled(hazard);
        return;
      } else if (site.chance() == 1) {
        force(decision);
        return;
      }
      Set<Decision> siblings = requireNonNull(waiting.get(site.call().callee()));
      List<Decision> step = List.of(decision);
      double growth = graph.growth(List.of(site));
      // The last calls of a function go together where its removal pays for the others.
      if (site.isCalleeRemovable()
          && siblings.size() <= MOST_TOGETHER
          && siblings.size() == graph.remainingCount(site)) {
        double together = growthOfAll(siblings);
        if (together <= growth) {
          step = List.copyOf(siblings);
          growth = together;
        }
      }
      for (Decision member : step) {
        siblings.remove(member);
      }
      double limit = decision.verdict().growthLimit();
      // What shrinks the module makes room, except under a policy that allows no growth.
      if (growth > 0 && (limit <= 0 || added + growth > limit)) {
        decision.overruled(Decision.OVER_LIMIT);
      } else if (growth > 0 && added + growth > Math.max(LEAST_ALLOWANCE, graph.moduleSize())) {
        decision.overruled(Decision.OVER_BOUND);
      } else {
        added += growth;
        for (Decision member : step) {
          force(member);
        }
      }
    }

    private double growthOfAll(Set<Decision> siblings) {
      List<InlineSite> sites = new ArrayList<>();
      for (Decision sibling : siblings) {
        if (hazard(site(sibling)) != null) {
          return Double.POSITIVE_INFINITY;
        }
        sites.add(site(sibling));
      }
      return graph.growth(sites);
    }

    private @Nullable String hazard(InlineSite site) {
      // The frame would stay under the caller's other calls, and any of those may recurse.
      if (site.hasLargeFrame()) {
        return "too much stack";
      }
      return site.isInRecursion() && graph.closesCycle(site) ? "closes a cycle" : null;
    }

    private void force(Decision decision) {
      graph.set(site(decision), 1);
      InlineHints.write(site(decision).call(), true);
      decision.applied();
      context.count("calls to inline", 1);
    }

    private InlineSite site(Decision decision) {
      return graph.candidates().get(decision.index());
    }
  }
}
