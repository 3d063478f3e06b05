package org.philog.transforms.choice;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.Analyzer;
import org.philog.ir.IrModule;
import org.philog.policy.Choice;
import org.philog.policy.Row;
import org.philog.policy.Verdict;

/** Puts the choices of all passes over one module to a policy, and keeps the record. */
public final class Chooser {
  private final Policy policy;
  private final @Nullable Supplier<List<Row>> rows;
  private final List<Decision> decisions = new ArrayList<>();
  private int rounds;

  public Chooser(Policy policy) {
    this(policy, null);
  }

  /** {@code rows} gives what a user's rules derive from the module as it then is. */
  public Chooser(Policy policy, @Nullable Supplier<List<Row>> rows) {
    this.policy = policy;
    this.rows = rows;
  }

  /** With the rows that {@code rules}, if there are any, output for the module. */
  public static Chooser of(Policy policy, @Nullable Analyzer rules, IrModule module) {
    return new Chooser(policy, rules == null ? null : new UserRows(rules, module));
  }

  /** A pass with choices calls this first, so that the policy loads while the pass analyses. */
  public void prepare() {
    policy.prepare();
  }

  /**
   * Offers one round, before any of its rewrites is made. The pass must mark each result as applied
   * or overruled.
   *
   * @return the accepted candidates, by falling priority and then in the order offered
   */
  public List<Decision> choose(List<? extends Choice> round) {
    List<Decision> accepted = new ArrayList<>();
    if (round.isEmpty()) {
      return accepted;
    }
    List<Verdict> verdicts = policy.choose(round, rows == null ? List.of() : rows.get());
    rounds++;
    for (int i = 0; i < round.size(); i++) {
      Decision decision = new Decision(round.get(i), i, rounds, verdicts.get(i));
      decisions.add(decision);
      if (decision.verdict().accepted()) {
        accepted.add(decision);
      }
    }
    accepted.sort(new ByFallingPriority());
    return accepted;
  }

  /** Every candidate so far, in the order offered. */
  public List<Decision> decisions() {
    return Collections.unmodifiableList(decisions);
  }

  private static final class ByFallingPriority implements Comparator<Decision> {
    @Override
    public int compare(Decision left, Decision right) {
      // Adding zero makes -0.0 equal to 0.0.
      return Double.compare(right.verdict().priority() + 0.0, left.verdict().priority() + 0.0);
    }
  }
}
