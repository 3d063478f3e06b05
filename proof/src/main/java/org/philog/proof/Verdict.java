package org.philog.proof;

import java.util.Locale;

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

  public static Verdict unknown(String reason) {
    return new Verdict(Kind.UNKNOWN, reason);
  }
}
