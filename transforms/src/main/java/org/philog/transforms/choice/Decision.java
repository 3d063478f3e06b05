package org.philog.transforms.choice;

import org.jspecify.annotations.Nullable;
import org.philog.policy.Choice;
import org.philog.policy.Verdict;

/** A candidate, the policy's verdict, and what the pass then did. */
public final class Decision {
  /** The outcome of an accepted rewrite that the limit in its own verdict stopped. */
  public static final String OVER_LIMIT = "over the policy's limit";

  /** That of one which the pass's own bound stopped. */
  public static final String OVER_BOUND = "over the bound on growth";

  private static final String APPLIED = "applied";

  private final Choice candidate;
  private final int index;
  private final int round;
  private final Verdict verdict;
  private String outcome;
  private @Nullable String pass;

  Decision(Choice candidate, int index, int round, Verdict verdict) {
    this.candidate = candidate;
    this.index = index;
    this.round = round;
    this.verdict = verdict;
    this.outcome = verdict.accepted() ? "not applied" : "left alone";
  }

  /** For an edit of a pass that is written as rules. {@code obstacle} is null if it was made. */
  static Decision ofEdit(
      String pass, RuleEdit edit, int round, String rule, @Nullable String obstacle) {
    Decision decision = new Decision(edit, 0, round, new Verdict(obstacle == null, 0, rule));
    decision.pass = pass;
    decision.outcome = obstacle == null ? APPLIED : obstacle;
    return decision;
  }

  /**
   * The pass of a {@link RuleEdit}. Any other kind of choice tells its pass itself, and has null.
   */
  public @Nullable String pass() {
    return pass;
  }

  public Choice candidate() {
    return candidate;
  }

  /** The candidate's place in the list that was offered. */
  public int index() {
    return index;
  }

  /** Which of the module's rounds of choices it belongs to, from 1. */
  public int round() {
    return round;
  }

  public Verdict verdict() {
    return verdict;
  }

  public String outcome() {
    return outcome;
  }

  public boolean isApplied() {
    return outcome.equals(APPLIED);
  }

  /** Records that the pass made the rewrite. */
  public void applied() {
    outcome = APPLIED;
  }

  /** Records that the pass told LLVM not to make a rejected rewrite either. */
  public void forbidden() {
    outcome = "forbidden";
  }

  /** Records why the pass did not follow the verdict: a conflict, a hazard or a bound. */
  public void overruled(String reason) {
    outcome = reason;
  }
}
