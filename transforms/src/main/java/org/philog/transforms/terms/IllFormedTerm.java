package org.philog.transforms.terms;

/** A term stands for no valid code. The message says why. */
public final class IllFormedTerm extends Exception {
  private static final long serialVersionUID = 1;

  IllFormedTerm(String message) {
    super(message, null, false, false);
  }
}
