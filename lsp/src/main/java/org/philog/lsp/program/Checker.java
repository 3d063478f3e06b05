package org.philog.lsp.program;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.lsp4j.jsonrpc.CancelChecker;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.Preprocessing;
import org.philog.analysis.RuleSet;
import org.philog.analysis.advice.Identifiers;
import org.philog.analysis.advice.Warnings;
import org.philog.engine.Library;
import org.philog.engine.Outline;
import org.philog.engine.ProgramCompiler;
import org.philog.engine.check.SymbolIndex;
import org.philog.engine.core.Location;
import org.philog.engine.source.Diagnostic;
import org.philog.engine.source.ProgramException;
import org.philog.engine.syntax.FileSnapshot;

/**
 * Checks programs when they are asked for, and keeps each until one of its files changes. Each
 * check has a thread and a copy of the library to itself, so a long one holds up no other.
 */
public final class Checker {
  /** A check of text that has changed may run this long: the next then takes in all edits since. */
  private static final long GRACE_NANOS = 500_000_000;

  private static final long POLL_MILLIS = 50;

  /** How many of the files that seem to include one are tried before it is checked alone. */
  private static final int MOST_ROOTS_TRIED = 4;

  private record Check(
      Reading reading, @Nullable Identifiers module, long started, Future<Program> result) {}

  private final Workspace workspace;
  private final Preprocessing preprocessing;
  private final List<Path> rules;
  private final Path cache;
  private final Supplier<@Nullable Identifiers> module;
  private final ExecutorService threads;
  private final IncludeGraph includes;
  private final Map<Path, Check> checks = new HashMap<>();

  /** The program in which each file was last found. */
  private final Map<Path, Program> latest = new ConcurrentHashMap<>();

  private final Deque<Library> idleLibraries = new ConcurrentLinkedDeque<>();
  private final Object libraryLock = new Object();
  private @Nullable Program library;

  /** {@code rules} are part of every program. The library is copied into {@code cache}. */
  public Checker(
      Workspace workspace,
      Preprocessing preprocessing,
      List<Path> rules,
      Path cache,
      Supplier<@Nullable Identifiers> module,
      ExecutorService threads) {
    this.workspace = workspace;
    this.preprocessing = preprocessing;
    this.rules = rules.stream().map(FileSnapshot::identity).toList();
    this.cache = cache;
    this.module = module;
    this.threads = threads;
    includes = new IncludeGraph(workspace, preprocessing.includeDirectories(), this.rules);
  }

  /** Notes that files may have been opened, saved, made or deleted. */
  public void filesChanged() {
    includes.invalidate();
  }

  /** Lets go of the programs that no open file is in. */
  public synchronized void forgetUnused() {
    latest.keySet().removeIf(path -> workspace.document(path) == null);
    checks
        .entrySet()
        .removeIf(
            check ->
                check.getValue().result.isDone()
                    && latest.values().stream()
                        .noneMatch(program -> program.root().equals(check.getKey())));
  }

  public Optional<Path> included(Path includer, String name) {
    return includes.included(includer, name);
  }

  /** The program that a file is part of, as it is now. */
  public Program of(Path file, CancelChecker request) {
    Program program =
        roots(file)
            .limit(MOST_ROOTS_TRIED)
            .map(root -> await(root, request))
            .filter(each -> each.file(file) != null)
            .findFirst()
            .orElseGet(() -> await(file, request));
    latest.put(file, program);
    return program;
  }

  /** As {@link #of}, but if that takes long, as it last was. */
  public Program recent(Path file, Duration patience, CancelChecker request) {
    Program last = latest.get(file);
    Instant end = Instant.now().plus(patience);
    try {
      return of(
          file,
          () -> {
            request.checkCanceled();
            if (last != null && Instant.now().isAfter(end)) {
              throw new CancellationException();
            }
          });
    } catch (CancellationException slow) {
      request.checkCanceled();
      return Objects.requireNonNull(last);
    }
  }

  /**
   * Adds the programs that also have this file, and that spell a name in a file which those so far
   * lack. A hundred programs may share most of their files.
   */
  public void addSharers(Path file, String name, List<Program> programs, CancelChecker request) {
    Path list = LibraryCopy.listOf(file, workspace);
    for (Path root : roots(file).toList()) {
      Stream<SourceFile> own =
          list == null ? includes.files(root).stream() : Stream.of(workspace.file(file));
      if (own.anyMatch(
          each ->
              each != null
                  && each.text().content().contains(name)
                  && programs.stream().noneMatch(program -> program.file(each.path()) != null))) {
        programs.add(await(root, request));
      }
    }
    forgetUnused();
  }

  /** Checks a program with other texts for some files, and keeps nothing. */
  public Program with(Program program, Map<Path, SourceFile> edited) {
    return check(program.root(), new Reading(workspace, edited), program.module());
  }

  /** Whether a file is in the read-only copy of the library. */
  public boolean isLibraryCopy(Path file) {
    return library().file(file) != null;
  }

  private Stream<Path> roots(Path file) {
    Path list = LibraryCopy.listOf(file, workspace);
    return list != null ? Stream.of(list) : includes.roots(file).stream();
  }

  private Program await(Path root, CancelChecker request) {
    while (true) {
      request.checkCanceled();
      Check check = current(root);
      try {
        Program program = check.result.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
        if (isCurrent(check)) {
          return program;
        }
      } catch (TimeoutException | CancellationException notYet) {
        // The text may have changed meanwhile.
      } catch (InterruptedException e) {
        throw new CancellationException();
      } catch (ExecutionException e) {
        throw new IllegalStateException(e.getCause());
      }
    }
  }

  private synchronized Check current(Path root) {
    Check check = checks.get(root);
    boolean isYoung =
        check != null && !check.result.isDone() && System.nanoTime() - check.started < GRACE_NANOS;
    if (check == null || (!isYoung && !isCurrent(check))) {
      if (check != null) {
        check.result.cancel(true);
      }
      Reading reading = new Reading(workspace, Map.of());
      Identifiers identifiers = module.get();
      check =
          new Check(
              reading,
              identifiers,
              System.nanoTime(),
              threads.submit(() -> check(root, reading, identifiers)));
      checks.put(root, check);
    }
    return check;
  }

  private boolean isCurrent(Check check) {
    return Objects.equals(check.module, module.get()) && check.reading.isCurrent();
  }

  private Program check(Path root, Reading reading, @Nullable Identifiers identifiers) {
    if (root.endsWith(LibraryCopy.LIST)) {
      return checkLibrary(root, reading, !root.equals(library().root()));
    }
    List<Path> files = Stream.concat(rules.stream(), Stream.of(root)).distinct().toList();
    Library used = Objects.requireNonNullElseGet(idleLibraries.poll(), RuleSet::newLibrary);
    Program.Findings findings;
    try {
      ProgramCompiler compiler = preprocessing.compiler(new FileSnapshot(reading)).library(used);
      files.forEach(compiler::file);
      findings = findings(compiler.outline(), identifiers);
    } catch (ProgramException e) {
      findings = failed(root, reading, e.errors());
    } catch (StackOverflowError | OutOfMemoryError e) {
      used = RuleSet.newLibrary();
      findings =
          failed(
              root,
              reading,
              List.of(
                  Diagnostic.error(
                      new Location(root.toString(), 0, 0),
                      "this program is too large to check in the editor")));
    } finally {
      idleLibraries.push(used);
    }
    return new Program(root, files, reading, findings, library(), identifiers);
  }

  private Program.Findings findings(Outline outline, @Nullable Identifiers identifiers) {
    List<Diagnostic> found = new ArrayList<>(outline.errors());
    Set<Location> wrong = found.stream().map(Diagnostic::start).collect(Collectors.toSet());
    if (outline.program() != null) {
      Warnings.of(outline.program(), identifiers).stream()
          .filter(warning -> !wrong.contains(warning.start()))
          .forEach(found::add);
    }
    return new Program.Findings(
        outline.symbols().over(library().symbols()), found, outline.program());
  }

  private Program.Findings failed(Path root, Reading reading, List<Diagnostic> errors) {
    reading.read(root, root.toString());
    return new Program.Findings(
        new ProgramCompiler().outline().symbols().over(library().symbols()), errors, null);
  }

  /** The library that this philog has. The first call reads it, and copies it into the cache. */
  public Program library() {
    synchronized (libraryLock) {
      if (library == null) {
        library =
            checkLibrary(
                LibraryCopy.in(cache).resolve(LibraryCopy.LIST),
                new Reading(workspace, Map.of()),
                false);
      }
      return library;
    }
  }

  private Program checkLibrary(Path list, Reading reading, boolean mayBeWrong) {
    List<String> names =
        reading.read(list, LibraryCopy.LIST).map(LibraryCopy::names).orElse(List.of());
    Library files =
        new Library(
            names,
            name ->
                reading
                    .read(list.resolveSibling(name), name)
                    .map(SourceFile::bytes)
                    .orElse(new byte[0]));
    List<Diagnostic> found = mayBeWrong ? files.findings() : List.of();
    SymbolIndex symbols = files.symbols();
    Program.Findings findings =
        new Program.Findings(
            symbols, found, new ProgramCompiler().library(RuleSet.newLibrary()).compile());
    return new Program(list, List.of(), reading, findings, null, null);
  }
}
