package org.philog.policy;

import org.philog.transforms.choice.Verdict;

/** A rewrite that a rule may accept or reject. The first verdict on it stands. */
public abstract class Choice {
  private final Round round;
  private final int order;
  private Verdict verdict = Verdict.NONE;
  private boolean decided;

  Choice(Round round) {
    this.round = round;
    this.order = round.choices().size();
  }

  /** Asks for the rewrite. */
  public void accept() {
    accept(0);
  }

  /** Asks for the rewrite. Where rewrites conflict or a bound is near, higher priorities win. */
  public void accept(double priority) {
    decide(true, priority, Double.POSITIVE_INFINITY);
  }

  /** Rules the rewrite out, whatever later rules say. */
  public void reject() {
    decide(false, 0, Double.POSITIVE_INFINITY);
  }

  /** Its place among the round's candidates, from 0. They come in the order of the module. */
  public int getOrder() {
    return order;
  }

  /** Patterns see this change only after {@code update}. */
  public boolean isDecided() {
    return decided;
  }

  /** Patterns see this change only after {@code update}. */
  public boolean isAccepted() {
    return verdict.accepted();
  }

  Verdict verdict() {
    return verdict;
  }

  void decide(boolean accepted, double priority, double growthLimit) {
    if (!decided) {
      decided = true;
      verdict =
          new Verdict(accepted, Double.isNaN(priority) ? 0 : priority, round.rule(), growthLimit);
    }
  }
}
