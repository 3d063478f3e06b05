package org.philog.cli.console;

import java.io.IOException;

/** Standard output takes no more. It ends the whole command, not only the work on one input. */
public final class OutputLost extends RuntimeException {
  private static final long serialVersionUID = 1;

  OutputLost(IOException cause) {
    super(cause.getMessage(), cause);
  }

  /** Whether the reader left, as {@code head} does. That is no error. */
  boolean isClosedPipe() {
    return String.valueOf(getMessage()).contains("Broken pipe");
  }
}
