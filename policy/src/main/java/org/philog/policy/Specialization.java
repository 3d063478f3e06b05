package org.philog.policy;

import java.util.List;
import org.philog.transforms.choice.CloneCandidate;

/** A clone of a function for constant arguments. {@link CloneCandidate} explains the fields. */
public final class Specialization extends Choice {
  private final CloneCandidate candidate;

  Specialization(Round round, CloneCandidate candidate) {
    super(round);
    this.candidate = candidate;
  }

  /**
   * Asks for the clone, provided that the pass has then grown the module by at most {@code
   * growthLimit}. Higher priorities use up that budget first.
   */
  public void accept(double priority, double growthLimit) {
    decide(true, priority, growthLimit);
  }

  /** The first of the arguments. */
  public String getArgument() {
    return candidate.argument().get(0);
  }

  /** The first of the constants. */
  public String getConstant() {
    return candidate.constant().get(0);
  }

  public List<String> getArguments() {
    return candidate.argument();
  }

  public List<String> getConstants() {
    return candidate.constant();
  }

  /** How many arguments become constant together. */
  public long getWidth() {
    return candidate.argument().size();
  }

  public String getFunction() {
    return candidate.function();
  }

  public String getKind() {
    return candidate.kind();
  }

  public long getBonus() {
    return candidate.bonus();
  }

  public long getCost() {
    return candidate.cost();
  }

  public long getSites() {
    return candidate.sites();
  }

  public long getClones() {
    return candidate.clones();
  }

  public long getAlternatives() {
    return candidate.alternatives();
  }

  public long getInstructions() {
    return candidate.instructions();
  }

  public long getSize() {
    return candidate.size();
  }

  public long getGrowth() {
    return candidate.growth();
  }

  public long getSavings() {
    return candidate.savings();
  }

  public long getWork() {
    return candidate.work();
  }

  public double getFrequency() {
    return candidate.frequency();
  }

  public long getResolvedCalls() {
    return candidate.resolvedCalls();
  }

  public boolean isOnlyCaller() {
    return candidate.onlyCaller();
  }

  public boolean isSmall() {
    return candidate.small();
  }

  public boolean isInlinable() {
    return candidate.inlinable();
  }

  public long getModuleSize() {
    return candidate.moduleSize();
  }
}
