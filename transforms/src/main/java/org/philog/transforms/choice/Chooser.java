package org.philog.transforms.choice;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.Analyzer;
import org.philog.ir.IrModule;
import org.philog.ir.Value;
import org.philog.policy.Choice;
import org.philog.policy.Verdict;

/** Puts the choices of all passes over one module to a policy, and keeps the record. */
public final class Chooser {
  private final Policy policy;
  private final InputNames names = new InputNames();
  private final List<Decision> decisions = new ArrayList<>();
  private @Nullable UserRows rows;
  private int rounds;

  /** Empty unless the edits of rule files are recorded. */
  private final InputNames edited = new InputNames();

  private boolean keepsEdits;

  /** Names things as they are when they are offered. */
  public Chooser(Policy policy) {
    this.policy = policy;
  }

  /**
   * Names things as they are now. The policy sees the rows that {@code rules}, if there are any,
   * output for the module.
   */
  public static Chooser of(Policy policy, @Nullable Analyzer rules, IrModule module) {
    Chooser chooser = new Chooser(policy);
    if (policy != Policy.NOTHING) {
      chooser.names.read(module, false);
    }
    chooser.rows = rules == null ? null : new UserRows(rules, module, chooser.names);
    return chooser;
  }

  /** What candidates call the things in the module. */
  public InputNames names() {
    return names;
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
    return accepted(judge(round));
  }

  /**
   * As {@link #choose}, for a pass that also acts on rejections: gives all, in the order offered.
   */
  public List<Decision> judge(List<? extends Choice> round) {
    List<Decision> judged = new ArrayList<>();
    if (!round.isEmpty()) {
      List<Verdict> verdicts = policy.choose(round, rows == null ? List.of() : rows.get());
      rounds++;
      for (int i = 0; i < round.size(); i++) {
        judged.add(new Decision(round.get(i), i, rounds, verdicts.get(i)));
      }
      decisions.addAll(judged);
    }
    return judged;
  }

  /** The accepted ones, by falling priority and then in the order given. */
  public static List<Decision> accepted(List<Decision> judged) {
    List<Decision> accepted = new ArrayList<>();
    for (Decision decision : judged) {
      if (decision.verdict().accepted()) {
        accepted.add(decision);
      }
    }
    accepted.sort(new ByFallingPriority());
    return accepted;
  }

  /** Records from now on the edits of rule files too, with the names that things have now. */
  public void keepEdits(IrModule module) {
    keepsEdits = true;
    edited.read(module, true);
  }

  public boolean keepsEdits() {
    return keepsEdits;
  }

  /** What the record of edits calls a value that is in the module. */
  public String nameInEdits(Value value) {
    return edited.of(value);
  }

  /** Records an edit, if they are kept. Its round counts within its pass, from 1. */
  public void record(
      String pass, RuleEdit edit, int round, String rule, @Nullable String obstacle) {
    if (keepsEdits) {
      decisions.add(Decision.ofEdit(pass, edit, round, rule, obstacle));
    }
  }

  /** The policy's, about the rounds so far. */
  public List<String> warnings() {
    return policy.warnings();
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
