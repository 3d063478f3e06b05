package org.philog.cli.shell;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.philog.analysis.Session;
import org.philog.cli.console.Console;

/** The shell on a terminal: line editing, history and completion, through JLine. */
public final class TerminalShell {
  private final Shell shell;
  private final Session session;
  private final Console console;

  public TerminalShell(Shell shell, Session session, Console console) {
    this.shell = shell;
    this.session = session;
    this.console = console;
  }

  public void run() throws IOException {
    try (Terminal terminal = TerminalBuilder.builder().system(true).dumb(true).build()) {
      terminal.handle(Terminal.Signal.INT, signal -> session.cancel());
      ShellCompleter completer = new ShellCompleter(shell, session);
      LineReader reader =
          LineReaderBuilder.builder()
              .terminal(terminal)
              .parser(completer)
              .completer(completer)
              .variable(LineReader.HISTORY_FILE, historyFile())
              // An exclamation mark is a negation, not a reference to an earlier line.
              .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
              .build();
      console.out().println("Type a goal, such as loop_depth(l, n), or :help. Tab completes.");
      console.out().flush();
      while (!shell.hasEnded() && readLine(reader)) {
        reader.getHistory().save();
      }
    }
  }

  /** False at the end of the input. */
  private boolean readLine(LineReader reader) {
    try {
      shell.accept(reader.readLine(shell.awaitsMore() ? "   ...> " : "philog> "));
    } catch (UserInterruptException interrupted) {
      shell.dropUnfinished();
    } catch (EndOfFileException end) {
      return false;
    }
    return true;
  }

  private static Path historyFile() {
    String state = Objects.requireNonNullElse(System.getenv("XDG_STATE_HOME"), "");
    Path folder =
        state.isEmpty()
            ? Path.of(System.getProperty("user.home"), ".local", "state")
            : Path.of(state);
    return folder.resolve("philog").resolve("history");
  }
}
