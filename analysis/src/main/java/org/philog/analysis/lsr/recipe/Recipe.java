package org.philog.analysis.lsr.recipe;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.flow.Loop;
import org.philog.ir.Instruction;
import org.philog.ir.Value;

/**
 * How to compute a value ahead of a loop. No operation in it can trap or make poison, so it may run
 * where the original did not. Recipes are made before the function changes, and carried out after.
 */
public final class Recipe {
  /** What is done to the operands. */
  public enum Action {
    /** Takes a value that the function already has. */
    REUSE,
    CONSTANT,
    FREEZE,
    ADD,
    SUBTRACT,
    MULTIPLY,
    /** Unsigned, by a constant that is not zero. */
    DIVIDE,
    /** Adds a number of bytes to a pointer. */
    OFFSET,
    TRUNCATE,
    ZERO_EXTEND,
    SIGN_EXTEND,
    PTR_TO_INT,
    SMAX,
    UMAX,
    SMIN,
    UMIN,
    /** A new induction variable of an outer loop, from a start and a step. */
    RECURRENCE
  }

  private final Action action;
  private final int width;
  private final List<Recipe> operands;
  private final int depth;
  private long constant;
  private @Nullable Value value;
  private @Nullable Loop loop;
  private List<Instruction> relaxed = List.of();

  private Recipe(Action action, int width, List<Recipe> operands, int depth) {
    this.action = action;
    this.width = width;
    this.operands = operands;
    this.depth = depth;
  }

  static Recipe constant(int width, long number) {
    Recipe recipe = new Recipe(Action.CONSTANT, width, List.of(), 0);
    recipe.constant = Sum.wrap(number, width);
    return recipe;
  }

  static Recipe reuse(Value value, int width, int depth, List<Instruction> relaxed) {
    Recipe recipe = new Recipe(Action.REUSE, width, List.of(), depth);
    recipe.value = value;
    recipe.relaxed = relaxed;
    return recipe;
  }

  static Recipe operation(Action action, int width, List<Recipe> operands, int depth, Loop loop) {
    Recipe recipe = new Recipe(action, width, operands, depth);
    recipe.loop = loop;
    return recipe;
  }

  public Action action() {
    return action;
  }

  public int width() {
    return width;
  }

  public List<Recipe> operands() {
    return operands;
  }

  /** The depth of the innermost loop, of those around the reduced one, in which this changes. */
  public int depth() {
    return depth;
  }

  public long constant() {
    return constant;
  }

  /** What is reused. */
  public Value value() {
    return requireNonNull(value);
  }

  /** The loop just ahead of which an operation runs, or in which a recurrence evolves. */
  public Loop loop() {
    return requireNonNull(loop);
  }

  /** The instructions that must lose their poison-making flags if the value is reused. */
  public List<Instruction> relaxed() {
    return relaxed;
  }
}
