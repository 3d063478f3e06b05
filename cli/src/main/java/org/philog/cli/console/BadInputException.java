package org.philog.cli.console;

/** Bad input that a command finds itself. */
public final class BadInputException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The message reads {@code place: error: cause}. */
  public BadInputException(Object place, String cause) {
    super(place + ": error: " + cause);
  }
}
