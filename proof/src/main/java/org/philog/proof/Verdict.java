package org.philog.proof;

import java.util.Locale;
import org.philog.proof.smt.Solver;

/**
 * Whether a target function refines a source function.
 *
 * @param detail a counterexample if it is wrong, the reason if it is unknown, else empty
 */
public record Verdict(Kind kind, String detail) {
  /** The three answers. */
  public enum Kind {
    CORRECT,
    WRONG,
    UNKNOWN;

    /** As users see it. */
    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public static final Verdict CORRECT = new Verdict(Kind.CORRECT, "");

  /** Whether the solver was stopped before it could answer. */
  public boolean isTimeOut() {
    return detail.startsWith(Solver.TOO_LATE);
  }

  public static Verdict unknown(String reason) {
    return new Verdict(Kind.UNKNOWN, reason);
  }
}
