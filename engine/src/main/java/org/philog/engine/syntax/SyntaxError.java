package org.philog.engine.syntax;

import org.philog.engine.core.Location;
import org.philog.engine.source.Diagnostics;

/** Abandons the statement that is being read. */
final class SyntaxError extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Location location;

  SyntaxError(Location location, String cause) {
    super(cause, null, false, false);
    this.location = location;
  }

  void reportTo(Diagnostics diagnostics) {
    diagnostics.error(location, String.valueOf(getMessage()));
  }
}
