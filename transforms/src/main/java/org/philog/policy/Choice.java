package org.philog.policy;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * A legal rewrite with its numbers, which a rule may accept or reject. The first verdict on it
 * stands.
 *
 * <p>Each kind of choice is one subclass in this package. Rules read it through its getters, and
 * its fields, in order, are the columns of the table of decisions.
 */
public abstract class Choice {
  private final String copy;
  private @Nullable Round round;
  private int order;
  private Verdict verdict = Verdict.NONE;
  private boolean decided;

  protected Choice() {
    this("");
  }

  Choice(String copy) {
    this.copy = copy;
  }

  /**
   * The clone that holds the candidate, or the empty string. Identifiers are those of the input, so
   * a clone's are its original's.
   */
  public String getCopy() {
    return copy;
  }

  /** Names the rewrite in one line, the same under every policy. */
  public abstract String title();

  /** Asks for the rewrite. */
  public void accept() {
    accept(0);
  }

  /** Asks for the rewrite. Where rewrites conflict or a bound is near, higher priorities win. */
  public void accept(double priority) {
    accept(priority, Double.POSITIVE_INFINITY);
  }

  /**
   * Asks for a clone, an inlining or an unrolling, provided that the pass has then added at most
   * {@code growthLimit} to the module's size. Higher priorities use up that budget first.
   */
  public void accept(double priority, double growthLimit) {
    decide(true, priority, growthLimit);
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

  String within(String identifier) {
    return copy.isEmpty() ? identifier : identifier + " in " + copy;
  }

  void join(Round offered, int place) {
    round = offered;
    order = place;
    verdict = Verdict.NONE;
    decided = false;
  }

  Verdict verdict() {
    return verdict;
  }

  private void decide(boolean accepted, double priority, double growthLimit) {
    if (!decided) {
      decided = true;
      verdict =
          new Verdict(
              accepted,
              Double.isNaN(priority) ? 0 : priority,
              requireNonNull(round).rule(),
              growthLimit);
    }
  }
}
