package org.philog.policy;

/**
 * One factor by which a loop can be unrolled. Rejecting all of a loop's keeps LLVM from unrolling
 * it.
 */
public final class Unrolling extends Expansion {
  private final String loop;
  private final String function;
  private final long factor;
  private final long tripCount;
  private final long tripMultiple;
  private final double iterations;
  private final long exits;
  private final boolean ragged;
  private final boolean innermost;
  private final boolean vector;
  private final boolean preferred;

  /**
   * For the pass.
   *
   * @param loop the loop's header
   * @param copy the clone of the function that holds the loop, or the empty string
   * @param factor the copies of the body
   * @param tripCount 0 unless it is a known constant
   * @param tripMultiple divides the trip count; 0 if that cannot be computed on entry
   * @param iterations for each entry: measured, known or guessed
   * @param exits the edges that leave the loop
   * @param ragged whether each iteration of the loop around takes the count from new data
   * @param vector whether the loop computes with vectors
   * @param preferred whether the target's file asks for such unrolling
   */
  public Unrolling(
      String loop,
      String function,
      String copy,
      Costs costs,
      long factor,
      long tripCount,
      long tripMultiple,
      double iterations,
      long exits,
      boolean ragged,
      boolean innermost,
      boolean vector,
      boolean preferred) {
    super(copy, costs);
    this.loop = loop;
    this.function = function;
    this.factor = factor;
    this.tripCount = tripCount;
    this.tripMultiple = tripMultiple;
    this.iterations = iterations;
    this.exits = exits;
    this.ragged = ragged;
    this.innermost = innermost;
    this.vector = vector;
    this.preferred = preferred;
  }

  @Override
  public String title() {
    return within(loop) + " by " + factor;
  }

  /** Whether the loop goes altogether. */
  public boolean isFull() {
    return factor == tripCount;
  }

  public String getLoop() {
    return loop;
  }

  public String getFunction() {
    return function;
  }

  public long getFactor() {
    return factor;
  }

  public long getTripCount() {
    return tripCount;
  }

  public long getTripMultiple() {
    return tripMultiple;
  }

  public double getIterations() {
    return iterations;
  }

  public long getExits() {
    return exits;
  }

  public boolean isRagged() {
    return ragged;
  }

  public boolean isInnermost() {
    return innermost;
  }

  public boolean isVector() {
    return vector;
  }

  public boolean isPreferred() {
    return preferred;
  }
}
