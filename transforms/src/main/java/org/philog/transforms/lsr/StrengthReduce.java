package org.philog.transforms.lsr;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.philog.analysis.Analysis;
import org.philog.analysis.lsr.Reduction;
import org.philog.analysis.lsr.Reductions;
import org.philog.analysis.lsr.model.Cost;
import org.philog.analysis.lsr.model.CurrentCost;
import org.philog.analysis.lsr.model.Problem;
import org.philog.analysis.lsr.search.Solution;
import org.philog.analysis.scev.flow.Loop;
import org.philog.ir.Block;
import org.philog.ir.Function;
import org.philog.ir.edit.DeadCode;
import org.philog.policy.StrengthReduction;
import org.philog.transforms.Pass;
import org.philog.transforms.PassContext;
import org.philog.transforms.choice.Decision;
import org.philog.transforms.choice.InputNames;

/**
 * Loop strength reduction. Each round offers the policy the best few solutions of every loop whose
 * nested loops have been offered. So an outer loop sees, among its uses, the set-up code of the
 * inner ones. Only a function that changed and still has loops waiting is analysed again.
 */
public final class StrengthReduce implements Pass {
  private static final int MAX_NESTING = 8;

  /** The loops that have yet to be offered, by their headers. */
  private final Map<Block, Reduction> waiting = new LinkedHashMap<>();

  private final Set<Block> offered = new HashSet<>();

  @Override
  public List<String> needs() {
    List<String> names = new ArrayList<>();
    for (String name : Reductions.NEEDS) {
      names.add("philog." + name);
    }
    return names;
  }

  @Override
  public int maxRounds() {
    return MAX_NESTING;
  }

  @Override
  public boolean round(PassContext context) {
    analyse(context);
    List<Solution> solutions = new ArrayList<>();
    List<StrengthReduction> candidates = new ArrayList<>();
    for (Reduction reduction : takeReady()) {
      List<Solution> found = reduction.solutions();
      Cost current = found.isEmpty() ? null : CurrentCost.of(found.get(0).problem());
      for (int rank = 0; current != null && rank < found.size(); rank++) {
        solutions.add(found.get(rank));
        candidates.add(describe(found.get(rank), rank, current, context.chooser().names()));
      }
    }
    Map<Loop, LoopRewrite> rewrites = new HashMap<>();
    for (Decision decision : context.chooser().choose(candidates)) {
      Solution solution = solutions.get(decision.index());
      if (rewrites.containsKey(solution.problem().loop())) {
        decision.overruled("the loop has another solution");
      } else {
        rewrites.put(solution.problem().loop(), new LoopRewrite(solution));
        decision.applied();
      }
    }
    context.count("loops reduced", rewrites.size());
    apply(solutions, rewrites);
    return !waiting.isEmpty();
  }

  private void analyse(PassContext context) {
    Set<Function> stale = new LinkedHashSet<>();
    if (context.round() == 0) {
      for (Function function : context.module().definitions()) {
        if (!function.attributes().has("optnone") && function.mayLoop()) {
          stale.add(function);
        }
      }
    } else {
      for (Block header : waiting.keySet()) {
        stale.add(header.function());
      }
      stale.retainAll(new HashSet<>(context.changedFunctions()));
    }
    if (stale.isEmpty()) {
      return;
    }
    context.chooser().prepare();

    Analysis analysis = context.analysis(stale);
    analysis.derive(needs());
    for (Reduction reduction : Reductions.of(analysis).all()) {
      Block header = reduction.loop().header().block();
      if (reduction.isPromising() && !offered.contains(header)) {
        waiting.put(header, reduction);
      } else {
        waiting.remove(header);
      }
    }
  }

  private List<Reduction> takeReady() {
    Set<Loop> blocked = new HashSet<>();
    for (Reduction reduction : waiting.values()) {
      for (Loop outer = reduction.loop().parent(); outer != null; outer = outer.parent()) {
        blocked.add(outer);
      }
    }
    List<Reduction> ready = new ArrayList<>();
    for (Reduction reduction : List.copyOf(waiting.values())) {
      if (!blocked.contains(reduction.loop())) {
        ready.add(reduction);
        offered.add(reduction.loop().header().block());
        waiting.remove(reduction.loop().header().block());
      }
    }
    return ready;
  }

  /** Later loops go first: their set-up may use what an earlier loop leaves behind. */
  private static void apply(List<Solution> solutions, Map<Loop, LoopRewrite> rewrites) {
    Map<Function, LoopForms> changed = new LinkedHashMap<>();
    for (int i = solutions.size() - 1; i >= 0; i--) {
      Problem problem = solutions.get(i).problem();
      LoopRewrite rewrite = rewrites.remove(problem.loop());
      if (rewrite != null) {
        Function function = problem.loop().header().block().function();
        LoopForms forms = changed.get(function);
        if (forms == null) {
          forms = new LoopForms(problem.inductions().evolution().flow());
          changed.put(function, forms);
        }
        rewrite.apply(forms, new Expander(forms));
      }
    }
    for (Function function : changed.keySet()) {
      DeadCode.removeDeadInstructions(function);
    }
  }

  private static StrengthReduction describe(
      Solution solution, int rank, Cost current, InputNames names) {
    Problem problem = solution.problem();
    Cost cost = solution.cost();
    return new StrengthReduction(
        names.of(problem.loop().headerBlock()),
        names.copyName(problem.loop().headerBlock().function()),
        rank,
        problem.loop().depth(),
        problem.loop().children().isEmpty(),
        problem.weights().iterations(),
        problem.pressure().spare(),
        rounded(problem.total(cost)),
        cost.registers,
        rounded(cost.instructions),
        rounded(cost.setup),
        cost.recurrences,
        cost.multiplies,
        cost.adds,
        cost.scale,
        cost.immediates,
        rounded(problem.total(current)),
        current.registers,
        rounded(current.instructions),
        rounded(current.setup));
  }

  private static double rounded(double amount) {
    return Math.rint(amount * 100) / 100;
  }
}
