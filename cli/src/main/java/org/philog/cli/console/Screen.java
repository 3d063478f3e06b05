package org.philog.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;

/** Keeps a status line at the foot of a terminal out of the way of what else is written there. */
final class Screen {
  private static final String ERASE = "\r\033[K";

  private final PrintStream terminal;
  private boolean hasStatus;
  private boolean isAtLineStart = true;

  Screen(OutputStream terminal) {
    this.terminal = new PrintStream(terminal, true, UTF_8);
  }

  /**
   * Replaces the status line, or with an empty text removes it. It never cuts into another line.
   */
  synchronized void showStatus(String line) {
    if (isAtLineStart && (hasStatus || !line.isEmpty())) {
      terminal.print(ERASE + line);
      hasStatus = !line.isEmpty();
    }
  }

  /** A stream to this terminal, which removes the status line before it writes. */
  OutputStream share(OutputStream stream) {
    return new OutputStream() {
      @Override
      public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int from, int length) throws IOException {
        synchronized (Screen.this) {
          showStatus("");
          stream.write(bytes, from, length);
          isAtLineStart = length == 0 ? isAtLineStart : bytes[from + length - 1] == '\n';
        }
      }
    };
  }
}
