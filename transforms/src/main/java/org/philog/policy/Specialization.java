package org.philog.policy;

import java.util.List;

/** A clone of a function for the calls that pass it certain constants. */
public final class Specialization extends Choice {
  private final String function;
  private final List<String> argument;
  private final List<String> constant;
  private final String kind;
  private final long bonus;
  private final long cost;
  private final long sites;
  private final long clones;
  private final long alternatives;
  private final long instructions;
  private final long size;
  private final long growth;
  private final long savings;
  private final long work;
  private final double frequency;
  private final long resolvedCalls;
  private final boolean onlyCaller;
  private final boolean small;
  private final boolean inlinable;
  private final long moduleSize;

  /**
   * For the pass.
   *
   * @param function the function to clone
   * @param copy the clone of it that would be cloned in turn, or the empty string
   * @param argument the arguments that become constant, in order
   * @param constant their values
   * @param kind the most telling kind among the constants: function, global or literal
   * @param bonus the classic estimate of the gain, summed over the arguments
   * @param cost the classic price: 5 for each instruction, times one more than {@code clones}
   * @param sites the calls that would be redirected
   * @param clones the clones made in earlier rounds
   * @param alternatives the most constants that one of the arguments receives
   * @param instructions in the function, ephemeral ones aside
   * @param size the function's size, in the target's units
   * @param growth what the module would grow by; below 0 if the clone is smaller and replaces it
   * @param savings the work that folds away in one call, weighted by block frequency
   * @param work the work of one call as it is, in the same unit
   * @param frequency how often the redirected calls are estimated to run
   * @param resolvedCalls the indirect calls that become direct, here and in what it passes them to
   * @param onlyCaller whether these are all the uses of a local function, which the clone replaces
   * @param small whether the function asks to be inlined or kept small
   * @param inlinable whether an inliner would likely take the clone into its callers
   * @param moduleSize the size of the module before the pass
   */
  public Specialization(
      String function,
      String copy,
      List<String> argument,
      List<String> constant,
      String kind,
      long bonus,
      long cost,
      long sites,
      long clones,
      long alternatives,
      long instructions,
      long size,
      long growth,
      long savings,
      long work,
      double frequency,
      long resolvedCalls,
      boolean onlyCaller,
      boolean small,
      boolean inlinable,
      long moduleSize) {
    super(copy);
    this.function = function;
    this.argument = argument;
    this.constant = constant;
    this.kind = kind;
    this.bonus = bonus;
    this.cost = cost;
    this.sites = sites;
    this.clones = clones;
    this.alternatives = alternatives;
    this.instructions = instructions;
    this.size = size;
    this.growth = growth;
    this.savings = savings;
    this.work = work;
    this.frequency = frequency;
    this.resolvedCalls = resolvedCalls;
    this.onlyCaller = onlyCaller;
    this.small = small;
    this.inlinable = inlinable;
    this.moduleSize = moduleSize;
  }

  @Override
  public String title() {
    StringBuilder title = new StringBuilder(getCopy().isEmpty() ? function : getCopy()).append('(');
    for (int i = 0; i < argument.size(); i++) {
      String name = argument.get(i).substring(function.length() + 1);
      title.append(i == 0 ? "" : ", ").append(name).append(" = ").append(constant.get(i));
    }
    return title.append(')').toString();
  }

  /** The first of the arguments. */
  public String getArgument() {
    return argument.get(0);
  }

  /** The first of the constants. */
  public String getConstant() {
    return constant.get(0);
  }

  public List<String> getArguments() {
    return argument;
  }

  public List<String> getConstants() {
    return constant;
  }

  /** How many arguments become constant together. */
  public long getWidth() {
    return argument.size();
  }

  public String getFunction() {
    return function;
  }

  public String getKind() {
    return kind;
  }

  public long getBonus() {
    return bonus;
  }

  public long getCost() {
    return cost;
  }

  public long getSites() {
    return sites;
  }

  public long getClones() {
    return clones;
  }

  public long getAlternatives() {
    return alternatives;
  }

  public long getInstructions() {
    return instructions;
  }

  public long getSize() {
    return size;
  }

  public long getGrowth() {
    return growth;
  }

  public long getSavings() {
    return savings;
  }

  public long getWork() {
    return work;
  }

  public double getFrequency() {
    return frequency;
  }

  public long getResolvedCalls() {
    return resolvedCalls;
  }

  public boolean isOnlyCaller() {
    return onlyCaller;
  }

  public boolean isSmall() {
    return small;
  }

  public boolean isInlinable() {
    return inlinable;
  }

  public long getModuleSize() {
    return moduleSize;
  }
}
