package org.philog.policy;

/**
 * What a policy says of a candidate.
 *
 * @param priority accepted candidates are applied from the highest down
 * @param rule the rule that decided, or the empty string if none did
 * @param growthLimit the rewrite is not made if the pass would then have grown the module by more
 */
public record Verdict(boolean accepted, double priority, String rule, double growthLimit) {
  /** No rule spoke, so the candidate is left alone. */
  public static final Verdict NONE = new Verdict(false, 0, "");

  /** Whether a rule ruled the candidate out. */
  public boolean rejected() {
    return !accepted && !rule.isEmpty();
  }

  /** Without a limit on growth. */
  public Verdict(boolean accepted, double priority, String rule) {
    this(accepted, priority, rule, Double.POSITIVE_INFINITY);
  }
}
