package org.philog.cli.report;

import java.io.PrintStream;
import java.util.List;
import java.util.Map;
import org.philog.transforms.PassStatistics;

/** What {@code opt --stats} prints for one module: each step's time, and each pass's counts. */
public final class PassReport {
  private final StringBuilder text = new StringBuilder();
  private long last = System.nanoTime();

  public PassReport(String input) {
    text.append(input).append('\n');
  }

  /** Ends a step that began when the one before ended. */
  public void step(String name) {
    long now = System.nanoTime();
    line(name, now - last).append('\n');
    last = now;
  }

  public void passes(List<PassStatistics> passes) {
    for (PassStatistics pass : passes) {
      line(pass.pass(), pass.nanos()).append("  rounds: ").append(pass.rounds());
      text.append(", functions changed: ").append(pass.changedFunctions());
      text.append(", verifying: ").append(pass.verifyNanos() / 1_000_000).append(" ms\n");
      for (Map.Entry<String, Long> count : pass.counts().entrySet()) {
        text.append(padded(count.getValue(), 12)).append(' ').append(count.getKey()).append('\n');
      }
    }
    last = System.nanoTime();
  }

  private StringBuilder line(String name, long nanos) {
    return text.append("  ")
        .append(name)
        .append(padded(nanos / 1_000_000, 20 - name.length()))
        .append(" ms");
  }

  private static String padded(long number, int width) {
    return " ".repeat(Math.max(1, width - Long.toString(number).length())) + number;
  }

  public void print(PrintStream out) {
    out.print(text);
  }
}
