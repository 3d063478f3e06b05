package org.philog.cli.console;

import java.time.Duration;
import org.philog.engine.eval.Database;

/**
 * A line on standard error that shows how far the work is, once it has taken a second and if that
 * is a terminal. The console takes it away before any other output.
 */
public final class Progress implements AutoCloseable, Runnable {
  /** Says how far the work is. Another thread asks. */
  public interface Source {
    String describe(Duration elapsed);
  }

  /** The line is cut to this many characters. */
  public static final int WIDTH = 78;

  private static final long QUIET_MILLIS = 1000;
  private static final long REFRESH_MILLIS = 100;

  private final Source source;
  private final Console console;
  private final long start = System.nanoTime();
  private boolean isClosed;

  private Progress(Source source, Console console) {
    this.source = source;
    this.console = console;
  }

  public static Progress start(Source source, Console console) {
    Progress progress = new Progress(source, console);
    if (console.showsProgress()) {
      Thread thread = new Thread(progress, "progress");
      thread.setDaemon(true);
      thread.start();
    }
    return progress;
  }

  /** Shows the seconds spent, and the rules that are running. */
  public static Progress ofRules(Database database, Console console) {
    return start(
        new Source() {
          @Override
          public String describe(Duration elapsed) {
            return elapsed.toSeconds() + " s  " + database.progress();
          }
        },
        console);
  }

  @Override
  public synchronized void run() {
    try {
      for (long pause = QUIET_MILLIS; !isClosed; pause = REFRESH_MILLIS) {
        wait(pause);
        if (!isClosed) {
          String line = source.describe(Duration.ofNanos(System.nanoTime() - start));
          console.showStatus(line.substring(0, Math.min(line.length(), WIDTH)));
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public synchronized void close() {
    isClosed = true;
    console.showStatus("");
    notifyAll();
  }
}
