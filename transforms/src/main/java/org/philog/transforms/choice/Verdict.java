package org.philog.transforms.choice;

/**
 * What a policy says of a candidate.
 *
 * @param priority accepted candidates are applied from the highest down
 * @param rule the rule that decided, or the empty string if none did
 */
public record Verdict(boolean accepted, double priority, String rule) {
  /** No rule spoke, so the candidate is left alone. */
  public static final Verdict NONE = new Verdict(false, 0, "");
}
