package org.philog.policy;

/** A call that can be replaced by its callee's body. Rejecting it keeps LLVM from doing so. */
public final class Inlining extends Expansion {
  private final String call;
  private final String caller;
  private final String callee;
  private final long totalGrowth;
  private final long sites;
  private final long constants;
  private final long callerSize;
  private final double chance;
  private final boolean open;
  private final boolean removable;
  private final boolean recursive;

  /**
   * For the pass.
   *
   * @param copy the clone of the caller that holds the call, or the empty string
   * @param totalGrowth what inlining all the callee's calls adds, less its body if that then goes
   * @param sites the module's calls of the callee
   * @param constants the constant arguments that the callee uses
   * @param chance that LLVM would inline the call by itself
   * @param open whether the inlined body has calls that other choices may inline
   * @param removable whether the callee goes once all its calls are inlined
   * @param recursive whether the caller can reach itself by direct calls
   */
  public Inlining(
      String call,
      String caller,
      String callee,
      String copy,
      Costs costs,
      long totalGrowth,
      long sites,
      long constants,
      long callerSize,
      double chance,
      boolean open,
      boolean removable,
      boolean recursive) {
    super(copy, costs);
    this.call = call;
    this.caller = caller;
    this.callee = callee;
    this.totalGrowth = totalGrowth;
    this.sites = sites;
    this.constants = constants;
    this.callerSize = callerSize;
    this.chance = chance;
    this.open = open;
    this.removable = removable;
    this.recursive = recursive;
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

  public long getTotalGrowth() {
    return totalGrowth;
  }

  public long getSites() {
    return sites;
  }

  public long getConstants() {
    return constants;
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
}
