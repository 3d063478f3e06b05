package org.philog.cli.shell;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.Analyzer;
import org.philog.analysis.RuleSet;
import org.philog.cli.batch.Input;
import org.philog.cli.batch.InputLoader;
import org.philog.cli.console.BadInputException;
import org.philog.cli.console.Console;
import org.philog.cli.console.Failures;
import org.philog.cli.console.OutputLost;
import org.philog.cli.console.Status;
import org.philog.cli.console.UsageException;
import org.philog.cli.report.Format;
import org.philog.cli.report.Selection;
import org.philog.engine.schema.Column;
import org.philog.ir.IrModule;

/** {@code query --watch}. It polls, which also sees an editor that saves by renaming. */
public final class Watch {
  private static final int POLL_MILLIS = 100;

  /** A goal and how to print its rows. Its columns' types may change with the rules. */
  public record Question(
      String goal, Format format, Function<List<Column>, @Nullable Selection> selection) {}

  private final Analyzer analyzer;
  private final InputLoader loader;
  private final Input input;
  private final Question question;

  /** The module's own files and their headers. */
  private final Set<Path> moduleFiles = new HashSet<>();

  /** Every file that an answer has depended on, with its state when the last one began. */
  private Map<Path, String> answered = new HashMap<>();

  private RuleSet rules;
  private @Nullable Questions questions;

  public Watch(Analyzer analyzer, InputLoader loader, Input input, Question question) {
    this.analyzer = analyzer;
    this.loader = loader;
    this.input = input;
    this.question = question;
    rules = isProgram() ? analyzer.rules().with(input.path()) : analyzer.rules();
  }

  /** Runs until the thread is interrupted or the process is stopped. */
  public int run(Console console) {
    if (input.isPiped()) {
      throw new UsageException("--watch needs a file, not standard input");
    } else if (!input.isLinked() && !Files.exists(input.path())) {
      throw new BadInputException(input.name(), "no such file");
    }
    try {
      while (true) {
        answer(console);
        awaitChange();
      }
    } catch (InterruptedException stopped) {
      return Status.DONE;
    }
  }

  private void awaitChange() throws InterruptedException {
    Map<Path, String> before;
    Map<Path, String> now = answered;
    // Files that still change are being written.
    do {
      Thread.sleep(POLL_MILLIS);
      before = now;
      now = new HashMap<>();
      for (Path file : answered.keySet()) {
        now.put(file, state(file));
      }
    } while (now.equals(answered) || !now.equals(before));
    for (Path file : moduleFiles) {
      if (!Objects.equals(now.get(file), answered.get(file))) {
        questions = null;
      }
    }
    answered = now;
  }

  private void answer(Console console) {
    try {
      watchModule();
      rules = rules.reread();
      watch(rules.files());
      if (questions == null) {
        IrModule module = isProgram() ? new IrModule() : loader.load(input, console);
        questions = new Questions(analyzer.open(module), input.name(), false, console);
        watchModule();
      }
      questions.session().use(rules);
      questions.repeatWarnings();
      List<Column> columns = rules.answers(question.goal).columns();
      questions.answer(question.goal, question.format, question.selection.apply(columns));
      console.out().flush();
    } catch (OutputLost | UsageException fatal) {
      throw fatal;
    } catch (IOException | RuntimeException failure) {
      Failures.report(failure, input.name(), console);
    }
    console.err().println("watching for changes; Ctrl-C stops");
  }

  private boolean isProgram() {
    return input.name().endsWith(".dl");
  }

  private void watchModule() {
    moduleFiles.addAll(loader.filesOf(input));
    watch(moduleFiles);
  }

  private void watch(Collection<Path> files) {
    files.forEach(file -> answered.computeIfAbsent(file, Watch::state));
  }

  private static String state(Path path) {
    File file = path.toFile();
    return file.lastModified() + " " + file.length();
  }
}
