package org.philog.frontend.command;

/** Says why a compile command cannot be used. */
public final class UnusableCommand extends RuntimeException {
  private static final long serialVersionUID = 1;

  public UnusableCommand(String cause) {
    super(cause);
  }
}
