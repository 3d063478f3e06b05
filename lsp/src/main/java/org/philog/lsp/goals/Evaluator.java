package org.philog.lsp.goals;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.Preprocessing;
import org.philog.analysis.Session;
import org.philog.analysis.Table;
import org.philog.analysis.advice.Identifiers;
import org.philog.analysis.advice.StackSlots;
import org.philog.engine.check.Symbol;
import org.philog.engine.schema.Column;
import org.philog.engine.schema.Names;
import org.philog.ir.IrModule;
import org.philog.lsp.program.Program;
import org.philog.lsp.program.Refusal;

/**
 * Holds the module and one session, and works through questions one at a time. A goal pushes aside
 * whatever came before it, and a count gives up soon, so that no endless rule blocks the next one.
 */
public final class Evaluator {
  static final int COUNT_SECONDS = 5;
  private static final int MOST_ROWS = 1000;
  private static final int FEW_ROWS = 10;
  private static final long WATCH_MILLIS = 50;

  /**
   * The answer to a goal.
   *
   * @param table the first thousand rows, as {@code query} prints them
   * @param preview the same with ten, for a client that has only messages to show it in
   */
  public record Answer(String goal, int rows, String table, String preview) {}

  private final Host host;
  private final Preprocessing preprocessing;
  private final ExecutorService worker;
  private final ScheduledExecutorService watcher;
  private final AtomicInteger goalsAsked = new AtomicInteger();
  private volatile @Nullable Identifiers identifiers;

  /** The counts of the program that was asked about last, by relation. */
  private final Map<String, CompletableFuture<String>> counts = new HashMap<>();

  private @Nullable Program counted;

  // Only the worker uses these.
  private @Nullable Session session;
  private @Nullable Program ruled;
  private String moduleVersion = "";
  private String loadFailure = "";

  public Evaluator(Host host, Preprocessing preprocessing, ThreadFactory threads) {
    this.host = host;
    this.preprocessing = preprocessing;
    worker = Executors.newSingleThreadExecutor(threads);
    watcher = Executors.newSingleThreadScheduledExecutor(threads);
  }

  /** Null until a module is loaded, and another object each time that it is. */
  public @Nullable Identifiers identifiers() {
    return identifiers;
  }

  /** Loads the module if it is new or has changed. It gives what went wrong, or else nothing. */
  public CompletableFuture<String> refresh() {
    return CompletableFuture.supplyAsync(() -> load() ? loadFailure : "", worker);
  }

  private boolean load() {
    String version =
        host.moduleFiles().stream()
            .map(Path::toFile)
            .map(file -> file.lastModified() + " " + file.length())
            .toList()
            .toString();
    if (version.equals(moduleVersion)) {
      return false;
    }
    moduleVersion = version;
    ruled = null;
    session = null;
    identifiers = null;
    loadFailure = "";
    try {
      IrModule module = host.loadModule();
      session = host.analyzer().open(module);
      identifiers = module.globals().isEmpty() ? null : new Identifiers(module);
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      loadFailure = host.describe(e);
    }
    return true;
  }

  /** Cancelling the result stops the goal. It fails with what the command line would print. */
  public CompletableFuture<Answer> run(Program program, String goal) {
    int number = goalsAsked.incrementAndGet();
    return submit(
        program,
        elapsed -> goalsAsked.get() != number,
        open -> {
          Set<String> named = open.rules().program(goal).named();
          if (host.moduleFiles().isEmpty()
              && named.stream().anyMatch(name -> name.startsWith(Names.LIBRARY))) {
            throw new Refusal("this goal needs a module; name one after philog lsp");
          }
          String spoilt = StackSlots.spoilt(named, open.module());
          String note = spoilt == null ? "" : "warning: " + StackSlots.advice(spoilt) + "\n";
          Table rows = open.query(goal).sorted();
          List<Column> columns = open.rules().answers(goal).columns();
          return new Answer(
              goal,
              rows.size(),
              note + host.table(rows, columns, MOST_ROWS),
              note + host.table(rows, columns, FEW_ROWS));
        });
  }

  /**
   * Says how many rows a relation has, or why that is not known. Empty if there is nothing to say.
   */
  public synchronized CompletableFuture<String> count(Program program, Symbol relation) {
    if (!host.hasRows() || !program.errors().isEmpty() || !relation.isReachable()) {
      return CompletableFuture.completedFuture("");
    }
    if (!program.equals(counted)) {
      counted = program;
      counts.clear();
    }
    int goals = goalsAsked.get();
    // A count that a goal pushed aside is tried again.
    return counts.computeIfAbsent(
        relation.name() + " " + goals,
        unused ->
            submit(
                    program,
                    elapsed ->
                        elapsed.toSeconds() >= COUNT_SECONDS
                            || goalsAsked.get() != goals
                            || !program.isCurrent(),
                    open -> {
                      open.derive(List.of(relation.name()));
                      long rows = open.database().rows(relation.name()).size();
                      return String.format(Locale.ROOT, "%,d %s", rows, rows == 1 ? "row" : "rows");
                    })
                .exceptionally(
                    failure ->
                        failure instanceof CancellationException
                            ? "not counted within " + COUNT_SECONDS + " s"
                            : "not counted: "
                                + String.valueOf(failure.getMessage())
                                    .lines()
                                    .findFirst()
                                    .orElse("")
                                    .replaceFirst("^.*?: error: ", "")));
  }

  private <T> CompletableFuture<T> submit(
      Program program, Predicate<Duration> givesUp, Function<Session, T> question) {
    CompletableFuture<T> result = new CompletableFuture<>();
    worker.execute(
        () -> {
          if (result.isDone() || givesUp.test(Duration.ZERO)) {
            result.cancel(false);
            return;
          }
          load();
          if (session == null) {
            result.completeExceptionally(new Refusal(loadFailure));
          } else {
            answer(session, program, givesUp, question, result);
          }
        });
    return result;
  }

  private <T> void answer(
      Session open,
      Program program,
      Predicate<Duration> givesUp,
      Function<Session, T> question,
      CompletableFuture<T> result) {
    long start = System.nanoTime();
    AtomicBoolean isOver = new AtomicBoolean();
    // One question may derive several times, and each time starts without the cancellation.
    Runnable watch =
        () -> {
          synchronized (isOver) {
            if (givesUp.test(Duration.ofNanos(System.nanoTime() - start))) {
              result.cancel(false);
            }
            if (result.isCancelled() && !isOver.get()) {
              open.cancel();
            }
          }
        };
    Future<?> watching =
        watcher.scheduleWithFixedDelay(watch, WATCH_MILLIS, WATCH_MILLIS, TimeUnit.MILLISECONDS);
    try {
      // Using even the same rules anew makes the session look for changed fact files.
      open.use(
          program.equals(ruled)
              ? open.rules()
              : open.rules().withFiles(program.mainFiles(), program.snapshot(), preprocessing));
      ruled = program;
      open.database().restart();
      result.complete(question.apply(open));
    } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
      result.completeExceptionally(new Refusal(host.describe(e)));
    } finally {
      synchronized (isOver) {
        isOver.set(true);
        watching.cancel(false);
      }
    }
  }

  public void close() {
    goalsAsked.incrementAndGet();
    worker.execute(watcher::shutdownNow);
    worker.shutdown();
  }
}
