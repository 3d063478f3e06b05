package org.philog.analysis.targets;

/** A target file is missing or has an error. The message is ready to print. */
public final class TargetException extends RuntimeException {
  private static final long serialVersionUID = 1;

  TargetException(String place, String cause) {
    super(place + ": error: " + cause);
  }
}
