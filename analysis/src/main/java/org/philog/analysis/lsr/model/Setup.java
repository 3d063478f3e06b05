package org.philog.analysis.lsr.model;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.philog.analysis.lsr.recipe.Recipe;
import org.philog.analysis.scev.expr.Unknown;
import org.philog.analysis.scev.flow.Site;
import org.philog.ir.Call;
import org.philog.ir.Compare;
import org.philog.ir.GetElementPtr;
import org.philog.ir.GlobalValue;
import org.philog.ir.Instruction;
import org.philog.ir.Opcode;
import org.philog.ir.Value;

/**
 * Counts the instructions that run ahead of a loop for the sake of its induction values. Existing
 * ones count too if nothing else needs them, since a solution that does without them saves them.
 */
public final class Setup {
  /** What an instruction counts for once it is hoisted out of the next outer loop. */
  private static final double HOISTED = 0.3;

  private static final int MAX_DEPTH = 6;

  private final Inductions inductions;
  private final Prices prices;
  private final Map<Instruction, Boolean> exclusive = new HashMap<>();

  public Setup(Inductions inductions, Prices prices) {
    this.inductions = inductions;
    this.prices = prices;
  }

  /** A running total, in which what is shared counts once. */
  public final class Tally {
    private final Set<Object> seen = new HashSet<>();

    /** The further cost of a recipe. */
    public double add(Recipe recipe) {
      if (recipe.action() == Recipe.Action.REUSE) {
        return add(recipe.value());
      }
      if (recipe.action() == Recipe.Action.CONSTANT || !seen.add(recipe)) {
        return 0;
      }
      double cost = own(recipe);
      cost *= recipe.depth() == inductions.loop().depth() - 1 ? 1 : HOISTED;
      for (Recipe operand : recipe.operands()) {
        cost += add(operand);
      }
      return cost;
    }

    /** The further cost of an existing value. */
    public double add(Value value) {
      return add(value, 0);
    }

    private double add(Value value, int depth) {
      if (!seen.add(value)) {
        return 0;
      }
      if (!(value instanceof Instruction instruction)) {
        return value instanceof GlobalValue ? 1 : 0;
      }
      if (depth > MAX_DEPTH || !isExclusive(instruction, 0)) {
        return 0;
      }
      Site home = inductions.evolution().flow().home(instruction);
      boolean near =
          inductions.contains(instruction)
              || (home != null && Objects.equals(home.loop(), inductions.loop().parent()));
      double cost = own(instruction) * (near ? 1 : HOISTED);
      for (Value operand :
          instruction instanceof Call call ? call.arguments() : instruction.operands()) {
        cost += add(operand, depth + 1);
      }
      return cost;
    }
  }

  public Tally tally() {
    return new Tally();
  }

  private double own(Recipe recipe) {
    return switch (recipe.action()) {
      case FREEZE, TRUNCATE, PTR_TO_INT -> 0;
      case MULTIPLY -> {
        Recipe factor = recipe.operands().get(1);
        if (factor.action() != Recipe.Action.CONSTANT) {
          yield prices.product();
        }
        // Such a product mostly merges with the addition that follows.
        yield prices.scalesInAddition(factor.constant())
            ? 0.5
            : prices.sum(0, factor.constant(), 0);
      }
      case SUBTRACT -> 1 + prices.copy();
      case RECURRENCE -> 2;
      case DIVIDE -> Long.bitCount(recipe.operands().get(1).constant()) == 1 ? 1.5 : 4;
      case SMAX, UMAX, SMIN, UMIN -> 3;
      default -> 1;
    };
  }

  private double own(Instruction instruction) {
    return switch (instruction.opcode()) {
      case TRUNC, BITCAST, PTRTOINT -> 0;
      case MUL -> prices.product();
      case CALL -> 3;
      default -> 1;
    };
  }

  /** Whether an instruction is plain arithmetic that only serves the loop's induction values. */
  private boolean isExclusive(Instruction instruction, int depth) {
    Boolean known = exclusive.get(instruction);
    if (known == null) {
      known = depth <= MAX_DEPTH && isArithmetic(instruction);
      for (Instruction user : known ? instruction.users() : List.<Instruction>of()) {
        boolean test = user instanceof Compare && inductions.contains(user);
        known = known && (test || inductions.isInduction(user) || isExclusive(user, depth + 1));
      }
      exclusive.put(instruction, known);
    }
    return known;
  }

  private boolean isArithmetic(Instruction instruction) {
    Opcode opcode = instruction.opcode();
    boolean plain =
        opcode.isIntegerBinary()
            || opcode.isCast()
            || instruction instanceof GetElementPtr
            || (instruction instanceof Call call && !call.intrinsicName().isEmpty());
    return plain
        && inductions.evolution().isTracked(instruction)
        && !(inductions.evolution().expression(instruction) instanceof Unknown);
  }
}
