package org.philog.cli;

/** Bad input that a command finds itself. */
final class BadInputException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The message reads {@code place: error: cause}. */
  BadInputException(Object place, String cause) {
    super(place + ": error: " + cause);
  }
}
