package org.philog.cli.batch;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.philog.cli.console.BadInputException;
import org.philog.cli.console.Console;
import org.philog.cli.console.Failures;
import org.philog.cli.console.OutputLost;
import org.philog.cli.console.Progress;
import org.philog.cli.console.Status;
import org.philog.cli.console.UsageException;
import org.philog.engine.eval.EvaluationException;
import org.philog.extractor.Symbols;

/**
 * Does one job on each input. A bad one is reported, and the others are done. Whatever order the
 * work ends in, its results and messages come in the order of the inputs.
 */
public final class Batch {
  /** The work on one input. Several threads run it at once, so it changes nothing shared. */
  public interface Job {
    /** Its messages on {@code console} are shown with its result. */
    Result run(Input input, Console console) throws IOException;
  }

  /** The end of a job, which one thread runs. It may wait long, so it should hold no IR. */
  public interface Result {
    /** Gives the exit status. */
    int deliver() throws IOException;
  }

  public static final Result DONE =
      new Result() {
        @Override
        public int deliver() {
          return Status.DONE;
        }
      };

  private static final int MOST_NAMED = 20;
  private static final int BAR_CELLS = 20;

  private final List<Input> inputs;
  private final Console console;
  private final List<String> failed = Collections.synchronizedList(new ArrayList<>());
  private volatile int delivered;
  private int worst = Status.DONE;

  private Batch(List<Input> inputs, Console console) {
    this.inputs = inputs;
    this.console = console;
  }

  /** Works on at most {@code jobs} inputs at a time, and gives the worst exit status. */
  public static int run(List<Input> inputs, int jobs, Console console, Job job) throws IOException {
    Batch batch = new Batch(inputs, console);
    if (inputs.size() == 1) {
      batch.runOnly(inputs.get(0), job);
    } else {
      batch.runAll(jobs, job);
    }
    return batch.worst;
  }

  private void runOnly(Input input, Job job) {
    try {
      worst = job.run(input, console).deliver();
    } catch (IOException | RuntimeException | VirtualMachineError | AssertionError failure) {
      fail(input, failure);
    }
  }

  private void runAll(int jobs, Job job) throws IOException {
    try (Workers workers = new Workers(inputs, jobs, job);
        Progress unused = Progress.start(elapsed -> describe(workers.ended(), elapsed), console)) {
      for (int done = 0; done < inputs.size(); done++) {
        delivered = done;
        deliver(inputs.get(done), workers.takeNext());
        if (console.outputIsOnScreen()) {
          console.out().flush();
        }
      }
    }
    summarize();
  }

  /** A bar, the counts, the time left, and the end of the name of the input that is awaited. */
  private String describe(int ended, Duration elapsed) {
    int total = inputs.size();
    int full = (int) ((long) BAR_CELLS * ended / total);
    StringBuilder text = new StringBuilder("[");
    text.append("#".repeat(full)).append(".".repeat(BAR_CELLS - full)).append("] ");
    text.append(ended).append('/').append(total);
    text.append(failed.isEmpty() ? "" : ", " + failed.size() + " failed");
    if (ended > 0) {
      long seconds = elapsed.toMillis() * (total - ended) / ended / 1000;
      text.append(String.format(Locale.ROOT, ", %d:%02d left", seconds / 60, seconds % 60));
    }
    String name = Symbols.printable(inputs.get(delivered).name());
    int room = Math.max(0, Progress.WIDTH - text.length() - 2);
    return text + "  " + name.substring(Math.max(0, name.length() - room));
  }

  private void deliver(Input input, Workers.Ended ended) {
    if (ended.messages().size() > 0) {
      console.err().writeBytes(ended.messages().toByteArray());
    }
    Throwable failure = ended.failure();
    try {
      worst = Math.max(worst, ended.result().deliver());
    } catch (IOException | RuntimeException late) {
      failure = late;
    }
    if (failure != null) {
      fail(input, failure);
    }
  }

  private void fail(Input input, Throwable failure) {
    if (failure instanceof OutputLost || failure instanceof UsageException) {
      throw (RuntimeException) failure;
    }
    failed.add(input.name());
    // The message of a rule that fails is placed at the rule.
    Throwable named =
        inputs.size() > 1 && failure instanceof EvaluationException rule
            ? new BadInputException(input.name(), rule.reason() + " (" + rule.place() + ")")
            : failure;
    worst = Math.max(worst, Failures.report(named, input.name(), console));
  }

  private void summarize() {
    if (failed.isEmpty()) {
      return;
    }
    console.out().flush();
    console.err().println("philog: " + failed.size() + " of " + inputs.size() + " modules failed:");
    for (String name : failed.subList(0, Math.min(failed.size(), MOST_NAMED))) {
      console.err().println("  " + name);
    }
    if (failed.size() > MOST_NAMED) {
      console.err().println("  and " + (failed.size() - MOST_NAMED) + " more, reported above");
    }
  }
}
