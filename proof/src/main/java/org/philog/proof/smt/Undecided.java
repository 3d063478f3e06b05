package org.philog.proof.smt;

/** Ends a proof without an answer. The message is the reason that users see. */
public final class Undecided extends RuntimeException {
  private static final long serialVersionUID = 1;

  public Undecided(String reason) {
    super(reason, null, false, false);
  }

  public static Undecided notModelled(Object what) {
    return new Undecided(what + " is not modelled");
  }
}
