package org.philog.analysis.lsr.search;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.lsr.model.Cost;
import org.philog.analysis.lsr.model.Linear;
import org.philog.analysis.lsr.model.Problem;
import org.philog.analysis.lsr.model.Setup;
import org.philog.analysis.lsr.model.Use;
import org.philog.analysis.lsr.recipe.Recipe;
import org.philog.analysis.lsr.recipe.Recipes;
import org.philog.analysis.lsr.recipe.Sum;
import org.philog.analysis.lsr.recipe.Sums;
import org.philog.analysis.scev.ScalarEvolution;
import org.philog.analysis.scev.bits.Bits;
import org.philog.analysis.scev.bits.Range;
import org.philog.analysis.scev.expr.Expr;
import org.philog.ir.Flag;
import org.philog.ir.Value;

/** A formula for each use of a loop, with recipes for all that they need on entry. */
public final class Solution {
  private final Problem problem;
  private final List<Use> uses;
  private final List<Formula> formulae;
  private final Set<Value> frozen;
  private final Map<Sum, Recipe> recipes = new HashMap<>();
  private final List<Register> variables = new ArrayList<>();
  private final Cost cost = new Cost();

  private Solution(Problem problem, List<Use> uses, List<Formula> formulae) {
    this.problem = problem;
    this.uses = uses;
    this.formulae = formulae;
    frozen = FrozenValues.of(problem, uses, formulae);
  }

  /** Null if something can no longer be computed once the leaves that need it are frozen. */
  static @Nullable Solution of(Problem problem, List<Use> uses, List<Formula> formulae) {
    Solution solution = new Solution(problem, uses, formulae);
    return solution.plan() ? solution : null;
  }

  private boolean plan() {
    Recipes source = problem.inductions().recipes().freezing(frozen);
    Set<Register> registers = new LinkedHashSet<>();
    for (int i = 0; i < uses.size(); i++) {
      Formula formula = formulae.get(i);
      cost.add(formula.cost);
      registers.addAll(formula.charged);
      if (formula.shadow && !plan(uses.get(i).value().start(), source)) {
        return false;
      }
    }
    Setup.Tally tally = problem.setup().tally();
    for (Register register : registers) {
      Linear value = register.value();
      if (!plan(value.start(), source) || !plan(value.step(), source)) {
        return false;
      }
      // The search priced each register's set-up alone. Here what they share counts once.
      double setup = tally.add(recipe(value.start()));
      cost.add(register.cost);
      cost.setup += (register.isVariable() ? Math.max(1, setup) : setup) - register.cost.setup;
      if (register.isVariable()) {
        variables.add(register);
      }
    }
    return true;
  }

  private boolean plan(Sum sum, Recipes source) {
    Recipe recipe = source.of(sum);
    if (recipe != null) {
      recipes.put(sum, recipe);
    }
    return recipe != null;
  }

  public Problem problem() {
    return problem;
  }

  public List<Use> uses() {
    return uses;
  }

  /** For the use with this place in {@link #uses}. */
  public Formula formula(int use) {
    return formulae.get(use);
  }

  public List<Register> variables() {
    return variables;
  }

  /** For the start or the step of a register, or the start of a shadowed use. */
  public Recipe recipe(Sum sum) {
    return requireNonNull(recipes.get(sum));
  }

  public Cost cost() {
    return cost;
  }

  /** The no-wrap flags that a variable's increment may carry. Ask before changing the function. */
  public int incrementFlags(Register variable) {
    Linear value = variable.value();
    // A frozen value need not be within the range that is known for it.
    if (value.isPointer() || !value.step().isConstant() || !frozen.isEmpty()) {
      return 0;
    }
    ScalarEvolution evolution = problem.inductions().evolution();
    Sums sums = problem.inductions().sums();
    Expr step = sums.expression(value.step());
    Range range =
        evolution.range(
            evolution.algebra().recurrence(sums.expression(value.start()), step, problem.loop()));
    Range by = Range.of(Bits.of(value.width(), value.step().constant()));
    return (range.addNeverOverflows(by, false) ? Flag.NUW.mask() : 0)
        | (range.addNeverOverflows(by, true) ? Flag.NSW.mask() : 0);
  }
}
