package org.philog.cli.console;

import java.util.Locale;
import org.philog.extractor.Symbols;

/** Shows how far a batch is, once it has taken a second, if standard error is a terminal. */
public final class ProgressBar implements AutoCloseable {
  public static final long REFRESH_MILLIS = 100;

  private static final long QUIET_MILLIS = 1000;
  private static final int CELLS = 20;
  private static final int WIDEST = 78;

  private final int total;
  private final Console console;
  private final long start = System.nanoTime();
  private long dueMillis = QUIET_MILLIS;
  private String line = "";
  private boolean isShown;

  public ProgressBar(int total, Console console) {
    this.total = total;
    this.console = console;
  }

  public void show(int done, int failed, String current) {
    if (!console.showsProgress()) {
      return;
    }
    long millis = (System.nanoTime() - start) / 1_000_000;
    if (millis >= dueMillis) {
      dueMillis = millis + REFRESH_MILLIS;
      line = describe(done, failed, millis, Symbols.printable(current));
    } else if (isShown || line.isEmpty()) {
      return;
    }
    if (!console.outputIsOnScreen() || console.isAtLineStart()) {
      console.err().print(ProgressLine.ERASE + line);
      isShown = true;
    }
  }

  private String describe(int done, int failed, long millis, String current) {
    int full = (int) ((long) CELLS * done / total);
    StringBuilder text = new StringBuilder("[");
    text.append("#".repeat(full)).append(".".repeat(CELLS - full)).append("] ");
    text.append(done).append('/').append(total);
    text.append(failed == 0 ? "" : ", " + failed + " failed");
    if (done > 0) {
      long seconds = millis * (total - done) / done / 1000;
      text.append(String.format(Locale.ROOT, ", %d:%02d left", seconds / 60, seconds % 60));
    }
    int room = Math.max(0, WIDEST - text.length() - 2);
    return text + "  " + current.substring(Math.max(0, current.length() - room));
  }

  /** Makes way for other output. The next {@link #show} brings the bar back. */
  public void erase() {
    if (isShown) {
      console.err().print(ProgressLine.ERASE);
      isShown = false;
    }
  }

  @Override
  public void close() {
    erase();
  }
}
