package org.philog.cli.batch;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.philog.cli.console.BadInputException;
import org.philog.cli.console.Console;
import org.philog.cli.console.Failures;
import org.philog.cli.console.OutputLost;
import org.philog.cli.console.ProgressBar;
import org.philog.cli.console.Status;
import org.philog.cli.console.UsageException;
import org.philog.engine.eval.EvaluationException;

/**
 * Does one job on each input. A bad one is reported, and the others are done. Whatever order the
 * work ends in, its results and messages come in the order of the inputs.
 */
public final class Batch {
  /** The work on one input. Several threads run it at once, so it changes nothing shared. */
  public interface Job {
    /** Its messages on {@code console} are shown in its turn. */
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

  private final List<Input> inputs;
  private final Console console;
  private final List<String> failed = new ArrayList<>();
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
        ProgressBar bar = new ProgressBar(inputs.size(), console)) {
      for (int done = 0; done < inputs.size(); done++) {
        while (!workers.awaitNext(ProgressBar.REFRESH_MILLIS)) {
          bar.show(workers.ended(), failed.size(), inputs.get(done).name());
        }
        Workers.Ended ended = workers.takeNext();
        bar.erase();
        deliver(inputs.get(done), ended);
        bar.show(workers.ended(), failed.size(), inputs.get(done).name());
      }
    }
    summarize();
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
