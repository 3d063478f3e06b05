package org.philog.cli.shell;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.cli.batch.Input;
import org.philog.cli.console.BadInputException;
import org.philog.cli.console.Console;
import org.philog.cli.console.Failures;
import org.philog.cli.console.OutputLost;
import org.philog.cli.console.Status;
import org.philog.cli.options.ModuleOptions;
import org.philog.cli.report.Answer;
import org.philog.cli.report.Format;

/** {@code query --watch}. It polls, which also sees an editor that saves by renaming. */
public final class Watch {
  private static final int POLL_MILLIS = 100;

  private final ModuleOptions options;
  private final Input input;
  private final List<Path> ruleFiles;
  private final String goal;
  private final Format format;
  private @Nullable Workspace workspace;

  public Watch(
      ModuleOptions options, Input input, List<Path> ruleFiles, String goal, Format format) {
    this.options = options;
    this.input = input;
    this.ruleFiles = ruleFiles;
    this.goal = goal;
    this.format = format;
  }

  /** Runs until the thread is interrupted or the process is stopped. */
  public int run(Console console) {
    if (!input.isLinked() && !Files.exists(input.path())) {
      throw new BadInputException(input.name(), "no such file");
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
    List<String> stamps = new ArrayList<>();
    stamps.add(input.files().stream().map(file -> stamp(file.path())).toList().toString());
    ruleFiles.forEach(file -> stamps.add(stamp(file)));
    return stamps;
  }

  private static String stamp(Path path) {
    File file = path.toFile();
    return file.lastModified() + " " + file.length();
  }

  private void answer(Console console) {
    try {
      if (workspace == null) {
        workspace = new Workspace(options, input, ruleFiles, null, console);
      }
      Workspace.Answers answers = workspace.answer(goal);
      Answer printer = new Answer(format, answers.goal().columns(), false, console.out());
      printer.add(input.name(), printer.texts(answers.rows()));
      printer.end();
      console.out().flush();
    } catch (OutputLost lost) {
      throw lost;
    } catch (IOException | RuntimeException failure) {
      Failures.report(failure, input.name(), console);
    }
    console.err().println("watching for changes; Ctrl-C stops");
  }
}
