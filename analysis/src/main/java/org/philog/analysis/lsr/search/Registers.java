package org.philog.analysis.lsr.search;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.lsr.model.Cost;
import org.philog.analysis.lsr.model.Linear;
import org.philog.analysis.lsr.model.Problem;
import org.philog.analysis.lsr.recipe.Recipe;
import org.philog.analysis.lsr.recipe.Sum;

/** The registers that one loop's formulae mention, each made and priced once. */
final class Registers {
  private final Problem problem;
  private final Map<Linear, @Nullable Register> known = new HashMap<>();
  private final Map<Register, Register> rebates = new HashMap<>();
  private int count;

  Registers(Problem problem) {
    this.problem = problem;
  }

  int count() {
    return count;
  }

  @Nullable Register of(Sum invariant) {
    return of(Linear.invariant(invariant));
  }

  /** Null if the start or the step cannot be computed ahead of the loop. */
  @Nullable Register of(Linear value) {
    Register register = known.get(value);
    if (register == null && !known.containsKey(value)) {
      register = make(value);
      known.put(value, register);
    }
    return register;
  }

  private @Nullable Register make(Linear value) {
    Recipe start = problem.inductions().recipes().of(value.start());
    if (start == null) {
      return null;
    }
    Cost cost = new Cost();
    cost.setup = problem.setup().tally().add(start);
    if (value.isInvariant()) {
      cost.registers = isFree(start) ? 0 : 1;
      return new Register(value, count++, cost, null);
    }
    Register step = null;
    if (!value.step().isConstant()
        || !problem.prices().target().isLegalAddImmediate(value.step().constant())) {
      step = of(value.step());
      if (step == null) {
        return null;
      }
    }
    cost.setup = Math.max(1, cost.setup);
    cost.registers = 1;
    cost.recurrences = 1;
    cost.adds = 1;
    int bits = problem.prices().target().registerBits(false);
    cost.instructions = Math.ceil((double) value.width() / bits) * problem.weights().increments();
    return new Register(value, count++, cost, step);
  }

  private boolean isFree(Recipe recipe) {
    return switch (recipe.action()) {
      case REUSE -> problem.pressure().isFree(recipe.value());
      case TRUNCATE, PTR_TO_INT -> isFree(recipe.operands().get(0));
      default -> false;
    };
  }

  /**
   * Stands for an access doing a variable's increment. As a register, its saving counts once
   * however many formulae could make it.
   */
  Register rebate(Register variable) {
    Register rebate = rebates.get(variable);
    if (rebate == null) {
      Cost cost = new Cost();
      cost.instructions = -problem.weights().increments();
      rebate = new Register(Linear.invariant(Sum.of(Long.SIZE, 0)), count++, cost, null);
      rebates.put(variable, rebate);
    }
    return rebate;
  }
}
