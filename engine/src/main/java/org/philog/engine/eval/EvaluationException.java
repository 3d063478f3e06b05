package org.philog.engine.eval;

import org.philog.engine.core.Location;

/** A run that cannot go on: a functor failed, a limit was reached, or sources form a cycle. */
public final class EvaluationException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String place;
  private final String reason;

  /** The message reads {@code file:line:column: error: cause}. */
  public EvaluationException(Location location, String cause) {
    super(location + ": error: " + cause);
    place = location.toString();
    reason = cause;
  }

  public String place() {
    return place;
  }

  public String reason() {
    return reason;
  }
}
