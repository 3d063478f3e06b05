package org.philog.cli.console;

/** A command line that makes no sense, whatever the files hold. */
public final class UsageException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public UsageException(String cause) {
    super(cause);
  }
}
