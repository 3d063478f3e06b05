package org.philog.analysis.lsr.search;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.philog.analysis.lsr.model.Linear;
import org.philog.analysis.lsr.model.Problem;
import org.philog.analysis.lsr.model.Use;
import org.philog.analysis.lsr.recipe.Sums;
import org.philog.analysis.scev.flow.Site;
import org.philog.ir.Value;

/**
 * Finds the values that a solution must freeze. Sharing a variable makes a use depend on values
 * that it never saw before, as when an exit test moves to a pointer. They cancel in arithmetic, but
 * poison does not cancel.
 */
final class FrozenValues {
  private FrozenValues() {}

  static Set<Value> of(Problem problem, List<Use> uses, List<Formula> formulae) {
    Set<Value> frozen = new HashSet<>();
    for (int i = 0; i < uses.size(); i++) {
      Use use = uses.get(i);
      Set<Value> starts = new HashSet<>();
      Set<Value> steps = new HashSet<>();
      for (Register register : formulae.get(i).registers()) {
        Sums.collectLeaves(register.value().start(), starts);
        Sums.collectLeaves(register.value().step(), use.isIncremented() ? starts : steps);
      }
      // A step is first added in the second iteration, so it excuses only another step.
      Set<Value> ownSteps = new HashSet<>();
      Sums.collectLeaves(use.value().step(), ownSteps);
      steps.removeAll(ownSteps);
      starts.addAll(steps);
      starts.removeAll(ownStarts(problem, use));
      for (Value leaf : starts) {
        if (!problem.inductions().defined().holds(leaf) && !isProvedInLoop(problem, leaf, use)) {
          frozen.add(leaf);
        }
      }
    }
    return frozen;
  }

  private static Set<Value> ownStarts(Problem problem, Use use) {
    Set<Value> leaves = new HashSet<>();
    Sums.collectLeaves(use.value().start(), leaves);
    if (use.kind() == Use.Kind.ZERO) {
      for (Value operand : use.test().compare().operands()) {
        Linear side = problem.inductions().linear(operand);
        Sums.collectLeaves(side.start(), leaves);
      }
    }
    return leaves;
  }

  /** Whether poison in the leaf would make an access or an exit test undefined in any case. */
  private static boolean isProvedInLoop(Problem problem, Value leaf, Use use) {
    for (Use other : problem.uses().all()) {
      boolean access = other.kind() == Use.Kind.ADDRESS;
      boolean exit = other.kind() == Use.Kind.ZERO && other.test().iteration() != null;
      if (!access && !exit) {
        continue;
      }
      Use.Place place = other.first();
      Value fatal = access ? place.user() : place.user().users().get(0);
      Site site = problem.inductions().evolution().flow().home(fatal);
      if (site == null) {
        continue;
      }
      boolean earlier =
          site.dominates(use.site())
              && (!site.equals(use.site()) || (access && use.isIncremented()));
      if ((earlier || problem.uses().isSurelyReached(site))
          && ownStarts(problem, other).contains(leaf)) {
        return true;
      }
    }
    return false;
  }
}
