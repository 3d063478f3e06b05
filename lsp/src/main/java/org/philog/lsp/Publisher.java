package org.philog.lsp;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.jspecify.annotations.Nullable;
import org.philog.lsp.features.Problems;
import org.philog.lsp.program.Checker;
import org.philog.lsp.program.Program;
import org.philog.lsp.program.Workspace;
import org.philog.lsp.program.Workspace.Document;

/**
 * Keeps the client's errors and warnings up to date with the open files, and what those include.
 */
final class Publisher {
  private record Sent(String uri, @Nullable Integer version, List<Diagnostic> diagnostics) {}

  private final Workspace workspace;
  private final Checker checker;
  private final Executor threads;
  private final Consumer<PublishDiagnosticsParams> client;
  private final Consumer<Throwable> failures;

  /** The open files that a thread is working on, and whether it must then start again. */
  private final Map<Path, Boolean> busy = new HashMap<>();

  /** The program of each open file. */
  private final Map<Path, Program> programs = new TreeMap<>();

  private final Map<Path, Sent> sent = new HashMap<>();

  Publisher(
      Workspace workspace,
      Checker checker,
      Executor threads,
      Consumer<PublishDiagnosticsParams> client,
      Consumer<Throwable> failures) {
    this.workspace = workspace;
    this.checker = checker;
    this.threads = threads;
    this.client = client;
    this.failures = failures;
  }

  /**
   * Looks at every open file again. A program whose files are as they were costs next to nothing.
   */
  void refresh() {
    Set<Path> paths =
        workspace.documents().stream()
            .map(document -> document.file().path())
            .collect(Collectors.toSet());
    synchronized (busy) {
      for (Path path : paths) {
        if (busy.put(path, true) == null) {
          threads.execute(() -> follow(path));
        }
      }
    }
  }

  synchronized void closed(Path path) {
    programs.remove(path);
    publishUnopened();
  }

  private void follow(Path path) {
    while (takeTurn(path)) {
      try {
        publish(
            path,
            checker.of(
                path,
                () -> {
                  if (workspace.document(path) == null) {
                    throw new CancellationException();
                  }
                }));
      } catch (CancellationException closed) {
        // Nothing is shown for it any more.
      } catch (RuntimeException | VirtualMachineError e) {
        failures.accept(e);
      }
    }
  }

  private boolean takeTurn(Path path) {
    synchronized (busy) {
      busy.remove(path, false);
      return busy.replace(path, true, false);
    }
  }

  private synchronized void publish(Path path, Program program) {
    Document document = workspace.document(path);
    if (document == null || !document.file().equals(program.file(path))) {
      return;
    }
    List<Diagnostic> own =
        Problems.byFile(program)
            .getOrDefault(
                path, program.isUnread() ? List.of(Problems.unchecked(program)) : List.of());
    send(path, new Sent(document.uri(), document.version(), own));
    if (!program.equals(programs.put(path, program))) {
      publishUnopened();
    }
  }

  /** An error in a file that is not open still stops the program, so it is shown too. */
  private void publishUnopened() {
    Map<Path, List<Diagnostic>> errors = new HashMap<>();
    sent.keySet().forEach(path -> errors.put(path, List.of()));
    for (Program program : new LinkedHashSet<>(programs.values())) {
      Problems.byFile(program)
          .forEach(
              (path, all) -> {
                List<Diagnostic> found =
                    all.stream()
                        .filter(each -> each.getSeverity() == DiagnosticSeverity.Error)
                        .toList();
                if (!found.isEmpty()) {
                  errors.put(path, found);
                }
              });
    }
    errors.forEach(
        (path, found) -> {
          if (workspace.document(path) == null) {
            Sent before = sent.get(path);
            send(path, new Sent(before == null ? workspace.uri(path) : before.uri, null, found));
            if (found.isEmpty()) {
              sent.remove(path);
            }
          }
        });
  }

  private void send(Path path, Sent now) {
    if (!now.equals(sent.put(path, now))) {
      client.accept(new PublishDiagnosticsParams(now.uri, now.diagnostics, now.version));
    }
  }
}
