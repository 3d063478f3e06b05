package org.philog.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Does one job on each of several inputs. A bad one is reported, and the others are done. */
final class Batch {
  /** The work on one input. */
  interface Job {
    /** Gives the exit status. */
    int run(Path input) throws IOException;
  }

  private Batch() {}

  /** Gives the worst exit status. */
  static int run(List<Path> inputs, Console console, Job job) {
    int worst = Status.DONE;
    for (Path input : inputs) {
      try {
        worst = Math.max(worst, job.run(input));
      } catch (OutputLost | UsageException fatal) {
        throw fatal;
      } catch (IOException | RuntimeException | VirtualMachineError | AssertionError failure) {
        worst = Math.max(worst, Failures.report(failure, input.toString(), console));
      }
    }
    return worst;
  }
}
