package org.philog.cli;

/** A command line that makes no sense, whatever the files hold. */
final class UsageException extends RuntimeException {
  private static final long serialVersionUID = 1;

  UsageException(String cause) {
    super(cause);
  }
}
