package org.philog.cli;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code query --watch}. It polls, which also sees an editor that saves by renaming. */
final class Watch {
  private static final int POLL_MILLIS = 100;

  private final ModuleOptions options;
  private final Path input;
  private final List<Path> ruleFiles;
  private final String goal;
  private final Format format;
  private @Nullable Workspace workspace;

  Watch(ModuleOptions options, Path input, List<Path> ruleFiles, String goal, Format format) {
    this.options = options;
    this.input = input;
    this.ruleFiles = ruleFiles;
    this.goal = goal;
    this.format = format;
  }

  static Path onlyInput(List<Path> inputs) {
    if (inputs.size() != 1 || Files.isDirectory(inputs.get(0))) {
      throw new UsageException("--watch takes one module");
    }
    return inputs.get(0);
  }

  /** Runs until the thread is interrupted or the process is stopped. */
  int run(Console console) {
    if (!Files.exists(input)) {
      throw new BadInputException(input, "no such file");
    }
    List<String> answered = List.of();
    try {
      for (List<String> seen = stamps(); ; Thread.sleep(POLL_MILLIS)) {
        List<String> now = stamps();
        // Files that still change are being written.
        if (now.equals(seen) && !now.equals(answered)) {
          if (!answered.isEmpty() && !now.get(0).equals(answered.get(0))) {
            workspace = null;
          }
          answered = now;
          answer(console);
        }
        seen = now;
      }
    } catch (InterruptedException stopped) {
      return Status.DONE;
    }
  }

  /** The input's comes first. */
  private List<String> stamps() {
    List<Path> files = new ArrayList<>(List.of(input));
    files.addAll(ruleFiles);
    List<String> stamps = new ArrayList<>();
    for (Path path : files) {
      File file = path.toFile();
      stamps.add(file.lastModified() + " " + file.length());
    }
    return stamps;
  }

  private void answer(Console console) {
    try {
      if (workspace == null) {
        workspace = new Workspace(options, input, ruleFiles, null, console);
      }
      Workspace.Answers answers = workspace.answer(goal);
      Answer printer = new Answer(format, answers.goal().columns(), false, console.out());
      printer.add(input, answers.rows());
      printer.end();
      console.out().flush();
    } catch (OutputLost lost) {
      throw lost;
    } catch (IOException | RuntimeException failure) {
      Failures.report(failure, input.toString(), console);
    }
    console.err().println("watching for changes; Ctrl-C stops");
  }
}
