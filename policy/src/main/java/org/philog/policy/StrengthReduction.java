package org.philog.policy;

import org.philog.transforms.choice.LoopCandidate;

/**
 * One solution for the induction variables of a loop. {@link LoopCandidate} explains the fields.
 */
public final class StrengthReduction extends Choice {
  private final LoopCandidate candidate;

  StrengthReduction(Round round, LoopCandidate candidate) {
    super(round);
    this.candidate = candidate;
  }

  public String getLoop() {
    return candidate.loop();
  }

  public long getRank() {
    return candidate.rank();
  }

  public long getDepth() {
    return candidate.depth();
  }

  public boolean isInnermost() {
    return candidate.innermost();
  }

  public long getTurns() {
    return candidate.turns();
  }

  public long getSpare() {
    return candidate.spare();
  }

  public double getCost() {
    return candidate.cost();
  }

  public long getRegisters() {
    return candidate.registers();
  }

  public double getInstructions() {
    return candidate.instructions();
  }

  public double getSetup() {
    return candidate.setup();
  }

  public long getRecurrences() {
    return candidate.recurrences();
  }

  public long getMultiplies() {
    return candidate.multiplies();
  }

  public long getAdds() {
    return candidate.adds();
  }

  public long getScale() {
    return candidate.scale();
  }

  public long getImmediates() {
    return candidate.immediates();
  }

  public double getCurrentCost() {
    return candidate.currentCost();
  }

  public long getCurrentRegisters() {
    return candidate.currentRegisters();
  }

  public double getCurrentInstructions() {
    return candidate.currentInstructions();
  }

  public double getCurrentSetup() {
    return candidate.currentSetup();
  }
}
