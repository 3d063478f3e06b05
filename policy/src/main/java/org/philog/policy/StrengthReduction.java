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

  public long getRegisters() {
    return candidate.registers();
  }

  public long getInstructions() {
    return candidate.instructions();
  }

  public long getSetup() {
    return candidate.setup();
  }

  public long getCurrentRegisters() {
    return candidate.currentRegisters();
  }

  public long getCurrentInstructions() {
    return candidate.currentInstructions();
  }

  public long getCurrentSetup() {
    return candidate.currentSetup();
  }
}
