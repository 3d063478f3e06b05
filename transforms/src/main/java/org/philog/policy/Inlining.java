package org.philog.policy;

/** A call that can be replaced by its callee's body. Rejecting it keeps LLVM from doing so. */
public final class Inlining extends Choice {
  private final String call;
  private final String caller;
  private final String callee;
  private final long size;
  private final long savings;
  private final double frequency;
  private final double localFrequency;
  private final long work;
  private final long growth;
  private final long totalGrowth;
  private final long sites;
  private final long constants;
  private final long calls;
  private final long depth;
  private final long callerSize;
  private final double chance;
  private final boolean open;
  private final boolean removable;
  private final boolean recursive;
  private final boolean small;
  private final boolean profiled;
  private final long moduleSize;

  /**
   * For the pass.
   *
   * @param copy the clone of the caller that holds the call, or the empty string
   * @param size of the callee's body as it would stand here, with what LLVM would inline into it
   * @param savings the work that one run of the call would save
   * @param frequency how often the call runs in a run of the program
   * @param localFrequency how often it runs in one call of the caller
   * @param work of one run of the inlined body
   * @param growth what inlining this call adds to the module
   * @param totalGrowth what inlining all the callee's calls adds, less its body if that then goes
   * @param sites the module's calls of the callee
   * @param constants the constant arguments that the callee uses
   * @param calls those that the inlined body would still make
   * @param depth the loops around the call
   * @param chance that LLVM would inline the call by itself
   * @param open whether the inlined body has calls that other choices may inline
   * @param removable whether the callee goes once all its calls are inlined
   * @param recursive whether the caller can reach itself by direct calls
   * @param small whether the caller asks to be kept small
   * @param profiled whether the caller's frequencies were measured
   * @param moduleSize if LLVM were left to itself
   */
  public Inlining(
      String call,
      String caller,
      String callee,
      String copy,
      long size,
      long savings,
      double frequency,
      double localFrequency,
      long work,
      long growth,
      long totalGrowth,
      long sites,
      long constants,
      long calls,
      long depth,
      long callerSize,
      double chance,
      boolean open,
      boolean removable,
      boolean recursive,
      boolean small,
      boolean profiled,
      long moduleSize) {
    super(copy);
    this.call = call;
    this.caller = caller;
    this.callee = callee;
    this.size = size;
    this.savings = savings;
    this.frequency = frequency;
    this.localFrequency = localFrequency;
    this.work = work;
    this.growth = growth;
    this.totalGrowth = totalGrowth;
    this.sites = sites;
    this.constants = constants;
    this.calls = calls;
    this.depth = depth;
    this.callerSize = callerSize;
    this.chance = chance;
    this.open = open;
    this.removable = removable;
    this.recursive = recursive;
    this.small = small;
    this.profiled = profiled;
    this.moduleSize = moduleSize;
  }

  @Override
  public String title() {
    return callee + " at " + within(call);
  }

  public String getCall() {
    return call;
  }

  public String getCaller() {
    return caller;
  }

  public String getCallee() {
    return callee;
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

  public long getTotalGrowth() {
    return totalGrowth;
  }

  public long getSites() {
    return sites;
  }

  public long getConstants() {
    return constants;
  }

  public long getCalls() {
    return calls;
  }

  public long getDepth() {
    return depth;
  }

  public long getCallerSize() {
    return callerSize;
  }

  public double getChance() {
    return chance;
  }

  public boolean isOpen() {
    return open;
  }

  public boolean isRemovable() {
    return removable;
  }

  public boolean isRecursive() {
    return recursive;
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
