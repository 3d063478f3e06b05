package org.philog.cli.console;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Duration;
import org.philog.engine.eval.Database;

/** On a terminal, shows what a run is doing once it has taken two seconds. */
public final class ProgressLine implements AutoCloseable, Runnable {
  private static final long QUIET_MILLIS = 2000;
  private static final long REFRESH_MILLIS = 200;
  private static final int WIDEST = 78;
  static final String ERASE = "\r\033[K";

  private final Database database;
  private final PrintStream terminal;
  private final long start = System.nanoTime();
  private boolean closed;
  private boolean shown;

  public ProgressLine(Database database, Console console) {
    this.database = database;
    this.terminal = console.err();
    closed = !console.isTerminal();
    if (!closed) {
      Thread thread = new Thread(this, "progress");
      thread.setDaemon(true);
      thread.start();
    }
  }

  /** A stream that takes the line away before anything is written to it. */
  public OutputStream guard(PrintStream out) {
    return new FilterOutputStream(out) {
      @Override
      public void write(byte[] bytes, int from, int length) throws IOException {
        ProgressLine.this.close();
        out.write(bytes, from, length);
      }
    };
  }

  @Override
  public synchronized void run() {
    try {
      for (long pause = QUIET_MILLIS; !closed; pause = REFRESH_MILLIS) {
        wait(pause);
        if (!closed) {
          String line =
              Duration.ofNanos(System.nanoTime() - start).toSeconds()
                  + " s  "
                  + database.progress();
          terminal.print(ERASE + line.substring(0, Math.min(line.length(), WIDEST)));
          terminal.flush();
          shown = true;
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public synchronized void close() {
    if (shown) {
      terminal.print(ERASE);
      terminal.flush();
    }
    shown = false;
    closed = true;
    notifyAll();
  }
}
