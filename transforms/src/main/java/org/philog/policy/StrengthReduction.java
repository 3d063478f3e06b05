package org.philog.policy;

/** One way to compute the induction variables of a loop. */
public final class StrengthReduction extends Choice {
  private final String loop;
  private final long rank;
  private final long depth;
  private final boolean innermost;
  private final long turns;
  private final long spare;
  private final double cost;
  private final long registers;
  private final double instructions;
  private final double setup;
  private final long recurrences;
  private final long multiplies;
  private final long adds;
  private final long scale;
  private final long immediates;
  private final double currentCost;
  private final long currentRegisters;
  private final double currentInstructions;
  private final double currentSetup;

  /**
   * For the pass.
   *
   * @param loop the loop's header
   * @param copy the clone that holds the loop, or the empty string
   * @param rank its place among the loop's solutions, from 0 for the cheapest
   * @param depth 1 for an outermost loop
   * @param innermost whether no loop is nested in it
   * @param turns the iterations that the loop is expected to make on each entry
   * @param spare the registers that the rest of the loop is expected to leave; may be negative
   * @param cost all that follows as one number, in instructions for each iteration
   * @param registers kept live in the loop
   * @param instructions run on an average iteration
   * @param setup instructions run once for each entry
   * @param recurrences the induction variables
   * @param multiplies like {@code adds}, those in the loop's text that no address absorbs
   * @param scale what the target charges for the index registers of addresses
   * @param immediates constants that no instruction can hold
   * @param currentCost like the next three, the same number for the loop as it is
   */
  public StrengthReduction(
      String loop,
      String copy,
      long rank,
      long depth,
      boolean innermost,
      long turns,
      long spare,
      double cost,
      long registers,
      double instructions,
      double setup,
      long recurrences,
      long multiplies,
      long adds,
      long scale,
      long immediates,
      double currentCost,
      long currentRegisters,
      double currentInstructions,
      double currentSetup) {
    super(copy);
    this.loop = loop;
    this.rank = rank;
    this.depth = depth;
    this.innermost = innermost;
    this.turns = turns;
    this.spare = spare;
    this.cost = cost;
    this.registers = registers;
    this.instructions = instructions;
    this.setup = setup;
    this.recurrences = recurrences;
    this.multiplies = multiplies;
    this.adds = adds;
    this.scale = scale;
    this.immediates = immediates;
    this.currentCost = currentCost;
    this.currentRegisters = currentRegisters;
    this.currentInstructions = currentInstructions;
    this.currentSetup = currentSetup;
  }

  @Override
  public String title() {
    return within(loop) + " solution " + rank;
  }

  public String getLoop() {
    return loop;
  }

  public long getRank() {
    return rank;
  }

  public long getDepth() {
    return depth;
  }

  public boolean isInnermost() {
    return innermost;
  }

  public long getTurns() {
    return turns;
  }

  public long getSpare() {
    return spare;
  }

  public double getCost() {
    return cost;
  }

  public long getRegisters() {
    return registers;
  }

  public double getInstructions() {
    return instructions;
  }

  public double getSetup() {
    return setup;
  }

  public long getRecurrences() {
    return recurrences;
  }

  public long getMultiplies() {
    return multiplies;
  }

  public long getAdds() {
    return adds;
  }

  public long getScale() {
    return scale;
  }

  public long getImmediates() {
    return immediates;
  }

  public double getCurrentCost() {
    return currentCost;
  }

  public long getCurrentRegisters() {
    return currentRegisters;
  }

  public double getCurrentInstructions() {
    return currentInstructions;
  }

  public double getCurrentSetup() {
    return currentSetup;
  }
}
