package org.philog.policy;

/**
 * One factor by which a loop can be unrolled. Rejecting all of a loop's keeps LLVM from unrolling
 * it.
 */
public final class Unrolling extends Choice {
  private final String loop;
  private final String function;
  private final long factor;
  private final long size;
  private final long savings;
  private final double frequency;
  private final double localFrequency;
  private final long work;
  private final long growth;
  private final long tripCount;
  private final long tripMultiple;
  private final double iterations;
  private final long depth;
  private final long exits;
  private final long calls;
  private final boolean ragged;
  private final boolean innermost;
  private final boolean vector;
  private final boolean preferred;
  private final boolean small;
  private final boolean profiled;
  private final long moduleSize;

  /**
   * For the pass.
   *
   * @param loop the loop's header
   * @param copy the clone of the function that holds the loop, or the empty string
   * @param factor the copies of the body
   * @param size of one iteration's code
   * @param savings the work saved for each entry to the loop; may be negative
   * @param frequency how often the loop is entered in a run of the program
   * @param localFrequency how often it is entered in one call of the function
   * @param work of an average iteration
   * @param growth what this factor adds to the loop
   * @param tripCount 0 unless it is a known constant
   * @param tripMultiple divides the trip count; 0 if that cannot be computed on entry
   * @param iterations for each entry: measured, known or guessed
   * @param depth 1 for an outermost loop
   * @param exits the edges that leave the loop
   * @param calls those in the loop
   * @param ragged whether each iteration of the loop around takes the count from new data
   * @param vector whether the loop computes with vectors
   * @param preferred whether the target's file asks for such unrolling
   * @param small whether the function asks to be kept small
   * @param profiled whether the function's frequencies were measured
   * @param moduleSize before the pass
   */
  public Unrolling(
      String loop,
      String function,
      String copy,
      long factor,
      long size,
      long savings,
      double frequency,
      double localFrequency,
      long work,
      long growth,
      long tripCount,
      long tripMultiple,
      double iterations,
      long depth,
      long exits,
      long calls,
      boolean ragged,
      boolean innermost,
      boolean vector,
      boolean preferred,
      boolean small,
      boolean profiled,
      long moduleSize) {
    super(copy);
    this.loop = loop;
    this.function = function;
    this.factor = factor;
    this.size = size;
    this.savings = savings;
    this.frequency = frequency;
    this.localFrequency = localFrequency;
    this.work = work;
    this.growth = growth;
    this.tripCount = tripCount;
    this.tripMultiple = tripMultiple;
    this.iterations = iterations;
    this.depth = depth;
    this.exits = exits;
    this.calls = calls;
    this.ragged = ragged;
    this.innermost = innermost;
    this.vector = vector;
    this.preferred = preferred;
    this.small = small;
    this.profiled = profiled;
    this.moduleSize = moduleSize;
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

  public long getSize() {
    return size;
  }

  public long getSavings() {
    return savings;
  }

  public double getFrequency() {
    return frequency;
  }

  public double getLocalFrequency() {
    return localFrequency;
  }

  public long getWork() {
    return work;
  }

  public long getGrowth() {
    return growth;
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

  public long getDepth() {
    return depth;
  }

  public long getExits() {
    return exits;
  }

  public long getCalls() {
    return calls;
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

  public boolean isSmall() {
    return small;
  }

  public boolean isProfiled() {
    return profiled;
  }

  public long getModuleSize() {
    return moduleSize;
  }
}
