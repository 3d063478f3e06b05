package org.philog.analysis.lsr.recipe;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.lsr.recipe.Recipe.Action;
import org.philog.analysis.scev.expr.Constant;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.expr.Recurrence;
import org.philog.analysis.scev.expr.Unknown;
import org.philog.analysis.scev.flow.Loop;
import org.philog.ir.ConstantExpression;
import org.philog.ir.Instruction;
import org.philog.ir.Value;

/**
 * Finds recipes for the sums that one loop needs on entry. It starts from the existing value that
 * covers most of a sum, and adds the other terms from the outermost loop inwards, so that each
 * partial sum can be hoisted as far as its own parts allow. A division is only ever reused, unless
 * it is by a constant. There is no recipe for what would take any other.
 */
public final class Recipes {
  private final Sums sums;
  private final ReusableValues reusable;
  private final Loop loop;
  private final Set<Value> frozen;

  /** Nothing is hoisted out of the outer loop of this depth, which can have no preheader. */
  private final int floor;

  private final Map<Sum, @Nullable Recipe> recipes = new HashMap<>();

  public Recipes(Sums sums, ReusableValues reusable, Loop loop, int floor) {
    this(sums, reusable, loop, floor, Set.of());
  }

  private Recipes(Sums sums, ReusableValues reusable, Loop loop, int floor, Set<Value> frozen) {
    this.sums = sums;
    this.reusable = reusable;
    this.loop = loop;
    this.floor = floor;
    this.frozen = frozen;
  }

  /** Recipes that all see one arbitrary but fixed value in place of poison in these leaves. */
  public Recipes freezing(Set<Value> leaves) {
    return leaves.isEmpty() ? this : new Recipes(sums, reusable, loop, floor, leaves);
  }

  /** Null if the sum, which is invariant in the loop, cannot safely be computed ahead of it. */
  public @Nullable Recipe of(Sum sum) {
    Recipe recipe = recipes.get(sum);
    if (recipe == null && !recipes.containsKey(sum)) {
      // A search that comes back to this sum fails.
      recipes.put(sum, null);
      recipe = find(sum);
      recipes.put(sum, recipe);
    }
    return recipe;
  }

  private @Nullable Recipe find(Sum sum) {
    if (sum.isConstant()) {
      return Recipe.constant(sum.width(), sum.constant());
    }
    if (sum.terms() == 1 && sum.constant() == 0) {
      Expr only = sum.isPointer() ? sum.base() : sum.factor(0) == 1 ? sum.atom(0) : null;
      if (only instanceof Unknown leaf) {
        return leaf(leaf);
      }
    }
    Recipe recipe = fromStock(sum);
    return recipe != null ? recipe : fromTerms(sum);
  }

  private @Nullable Recipe leaf(Unknown leaf) {
    Value value = leaf.value();
    if (mayTrap(value)) {
      return null;
    }
    Recipe recipe = Recipe.reuse(value, leaf.width(), reusable.depth(value), List.of());
    return frozen.contains(value) ? apply(Action.FREEZE, leaf.width(), List.of(recipe)) : recipe;
  }

  /** Up to LLVM 14, a constant may hold a division. */
  private static boolean mayTrap(Value value) {
    if (!(value instanceof ConstantExpression constant)) {
      return false;
    }
    boolean traps =
        switch (constant.opcode()) {
          case UDIV, SDIV, UREM, SREM -> true;
          default -> false;
        };
    for (Value operand : constant.operands()) {
      traps = traps || mayTrap(operand);
    }
    return traps;
  }

  private @Nullable Recipe fromStock(Sum sum) {
    ReusableValues.Item best = null;
    int least = effort(sum, 1) + (isBare(sum) ? 1 : 0);
    for (ReusableValues.Item item : reusable.items()) {
      long times = multiple(item.sum(), sum);
      if (times == 0) {
        continue;
      }
      int effort = effort(sum.plus(item.sum(), -times), times);
      if (effort < least && isUsable(item)) {
        best = item;
        least = effort;
      }
    }
    if (best == null) {
      return null;
    }
    Instruction value = best.value();
    List<Instruction> relaxed = requireNonNull(reusable.relaxation(value));
    Recipe reused = Recipe.reuse(value, sum.width(), reusable.depth(value), relaxed);
    long times = multiple(best.sum(), sum);
    Sum rest = sum.plus(best.sum(), -times);
    if (best.sum().isPointer()) {
      return rest.isZero() ? reused : apply(Action.OFFSET, reused, of(rest));
    }
    return join(rest, reused, times);
  }

  private static boolean isBare(Sum sum) {
    return sum.terms() == 1 && sum.constant() == 0;
  }

  /** A measure of the work to add {@code rest} to a multiple of something at hand. */
  private static int effort(Sum rest, long times) {
    int effort = (times == 1 ? 0 : 1) + (rest.constant() == 0 ? 0 : 2) + (rest.isPointer() ? 2 : 0);
    for (int i = 0; i < rest.atomCount(); i++) {
      effort += (rest.atom(i) instanceof Unknown ? 2 : 5) + (rest.factor(i) == 1 ? 0 : 1);
    }
    return effort;
  }

  /** How many times {@code part} cancels a term of {@code whole} and adds no other; or 0. */
  private static long multiple(Sum part, Sum whole) {
    if (part.width() != whole.width() || part.isConstant()) {
      return 0;
    }
    long times = 0;
    for (int i = 0; i < part.atomCount(); i++) {
      long factor = whole.factorOf(part.atom(i));
      if (factor == 0) {
        return 0;
      }
      if (factor % part.factor(i) == 0 && (times == 0 || part.atom(i) instanceof Recurrence)) {
        times = factor / part.factor(i);
      }
    }
    if (part.base() != null) {
      return part.base().equals(whole.base()) ? 1 : 0;
    }
    return times;
  }

  private boolean isUsable(ReusableValues.Item item) {
    if (!frozen.isEmpty()) {
      Set<Value> leaves = new HashSet<>();
      Sums.collectLeaves(item.sum(), leaves);
      if (!Collections.disjoint(leaves, frozen)) {
        return false;
      }
    }
    return reusable.relaxation(item.value()) != null;
  }

  private @Nullable Recipe fromTerms(Sum sum) {
    Recipe variable = asOuterVariable(sum);
    if (variable != null) {
      return variable;
    }
    if (sum.constant() != 0) {
      return join(sum.withConstant(0), Recipe.constant(sum.width(), sum.constant()), 1);
    }
    if (sum.equals(Sum.of(sum.atom(0)))) {
      return atom(sum.atom(0));
    }
    int last = -1;
    Recipe latest = null;
    for (int i = 0; i < sum.atomCount(); i++) {
      Recipe term = of(Sum.of(sum.atom(i)));
      if (term == null) {
        return null;
      }
      if (latest == null || term.depth() >= latest.depth()) {
        last = i;
        latest = term;
      }
    }
    long factor = sum.factor(last);
    return join(sum.plus(Sum.of(sum.atom(last)), -factor), requireNonNull(latest), factor);
  }

  /** A new variable of an outer loop, where that loop has none from which the sum follows. */
  private @Nullable Recipe asOuterVariable(Sum sum) {
    Loop outer = null;
    for (int i = 0; i < sum.atomCount(); i++) {
      if (sum.atom(i) instanceof Recurrence part
          && (outer == null || part.loop().depth() > outer.depth())) {
        outer = part.loop();
      }
    }
    if (outer == null || !outer.contains(loop) || outer.depth() <= floor) {
      return null;
    }
    Sum start = sum;
    Sum step = Sum.of(sum.width(), 0);
    for (int i = 0; i < sum.atomCount(); i++) {
      if (sum.atom(i) instanceof Recurrence part && part.loop().equals(outer) && part.isAffine()) {
        start = start.plus(Sum.of(part), -sum.factor(i));
        step = step.plus(sums.of(part.firstStep()), sum.factor(i));
      }
    }
    Recipe first = step.isZero() ? null : of(start);
    Recipe stride = first == null ? null : of(step);
    if (first == null
        || stride == null
        || Math.max(first.depth(), stride.depth()) >= outer.depth()) {
      return null;
    }
    return Recipe.operation(
        Action.RECURRENCE, sum.width(), List.of(first, stride), outer.depth(), outer);
  }

  /** {@code rest + times * term}, for an integer term. */
  private @Nullable Recipe join(Sum rest, Recipe term, long times) {
    boolean subtracts = times < 0 && !rest.isPointer() && (times == -1 || !rest.isZero());
    long factor = subtracts ? -times : times;
    Recipe scaled =
        factor == 1 ? term : apply(Action.MULTIPLY, term, Recipe.constant(term.width(), factor));
    if (subtracts) {
      return apply(Action.SUBTRACT, of(rest), scaled);
    }
    if (rest.isConstant()) {
      return rest.isZero() ? scaled : apply(Action.ADD, scaled, of(rest));
    }
    return apply(rest.isPointer() ? Action.OFFSET : Action.ADD, of(rest), scaled);
  }

  private @Nullable Recipe atom(Expr atom) {
    return switch (atom.kind()) {
      case TRUNCATE -> cast(Action.TRUNCATE, atom);
      case ZERO_EXTEND -> cast(Action.ZERO_EXTEND, atom);
      case SIGN_EXTEND -> cast(Action.SIGN_EXTEND, atom);
      case PTR_TO_INT -> cast(Action.PTR_TO_INT, atom);
      case MULTIPLY -> fold(Action.MULTIPLY, atom);
      case DIVIDE ->
          atom.operand(1) instanceof Constant divisor && !divisor.isZero()
              ? fold(Action.DIVIDE, atom)
              : null;
      case SMAX -> fold(Action.SMAX, atom);
      case UMAX -> fold(Action.UMAX, atom);
      case SMIN -> fold(Action.SMIN, atom);
      case UMIN -> fold(Action.UMIN, atom);
      default -> null;
    };
  }

  private @Nullable Recipe cast(Action action, Expr atom) {
    Expr source = atom.operand(0);
    Recipe operand = source.width() > Long.SIZE ? null : of(sums.of(source));
    return operand == null ? null : apply(action, atom.width(), List.of(operand));
  }

  private @Nullable Recipe fold(Action action, Expr atom) {
    Recipe result = of(sums.of(atom.operand(0)));
    for (int i = 1; i < atom.operands().size(); i++) {
      result = apply(action, result, of(sums.of(atom.operand(i))));
    }
    return result;
  }

  private @Nullable Recipe apply(Action action, @Nullable Recipe left, @Nullable Recipe right) {
    return left == null || right == null ? null : apply(action, left.width(), List.of(left, right));
  }

  private Recipe apply(Action action, int width, List<Recipe> operands) {
    int depth = floor;
    for (Recipe operand : operands) {
      depth = Math.max(depth, operand.depth());
    }
    Loop ahead = loop;
    while (ahead.depth() > depth + 1) {
      ahead = requireNonNull(ahead.parent());
    }
    return Recipe.operation(action, width, operands, depth, ahead);
  }
}
