package org.philog.engine.syntax;

import org.philog.engine.core.Location;
import org.philog.engine.source.Diagnostic;
import org.philog.engine.source.Diagnostics;

/** Abandons the statement that is being read. */
final class SyntaxError extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Diagnostic error;

  SyntaxError(Location location, String cause) {
    this(Diagnostic.error(location, cause));
  }

  SyntaxError(Diagnostic error) {
    super(error.cause(), null, false, false);
    this.error = error;
  }

  void reportTo(Diagnostics diagnostics) {
    diagnostics.add(error);
  }
}
