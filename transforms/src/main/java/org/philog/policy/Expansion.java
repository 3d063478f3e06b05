package org.philog.policy;

/** A choice that trades size for work by copying code: an inlining or an unrolling. */
public abstract class Expansion extends Choice {
  /**
   * For the passes.
   *
   * @param size of the code to be copied, as it would stand there
   * @param savings the work saved each time that the call runs or the loop is entered
   * @param frequency how often that happens in a run of the program
   * @param localFrequency how often it happens in one call of the function
   * @param work of one run of the copied code
   * @param growth what this choice adds to the module
   * @param calls those in the copied code
   * @param depth the loops around the copied code
   * @param small whether the function asks to be kept small
   * @param profiled whether the function's frequencies were measured
   * @param moduleSize without any choice of this pass
   */
  public record Costs(
      long size,
      long savings,
      double frequency,
      double localFrequency,
      long work,
      long growth,
      long calls,
      long depth,
      boolean small,
      boolean profiled,
      long moduleSize) {}

  private final long size;
  private final long savings;
  private final double frequency;
  private final double localFrequency;
  private final long work;
  private final long growth;
  private final long calls;
  private final long depth;
  private final boolean small;
  private final boolean profiled;
  private final long moduleSize;

  Expansion(String copy, Costs costs) {
    super(copy);
    size = costs.size();
    savings = costs.savings();
    frequency = costs.frequency();
    localFrequency = costs.localFrequency();
    work = costs.work();
    growth = costs.growth();
    calls = costs.calls();
    depth = costs.depth();
    small = costs.small();
    profiled = costs.profiled();
    moduleSize = costs.moduleSize();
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

  public long getCalls() {
    return calls;
  }

  public long getDepth() {
    return depth;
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
