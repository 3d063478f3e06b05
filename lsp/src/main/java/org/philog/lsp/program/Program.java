package org.philog.lsp.program;

import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.advice.Identifiers;
import org.philog.analysis.advice.Warnings;
import org.philog.engine.CompiledProgram;
import org.philog.engine.check.Category;
import org.philog.engine.check.Symbol;
import org.philog.engine.check.SymbolIndex;
import org.philog.engine.core.Kind;
import org.philog.engine.core.Location;
import org.philog.engine.io.Environment;
import org.philog.engine.source.Diagnostic;
import org.philog.engine.syntax.FileSnapshot;
import org.philog.lsp.syntax.Statement;
import org.philog.lsp.syntax.Word;

/** One version of a program, or of the library, after its check. It never changes. */
public final class Program {
  /** What a check found. {@code compiled} is null after a syntax error. */
  record Findings(
      SymbolIndex symbols, List<Diagnostic> diagnostics, @Nullable CompiledProgram compiled) {}

  private static final int MOST_NAMESAKES = 100;

  private final Path root;
  private final List<Path> mainFiles;
  private final Reading reading;
  private final Findings findings;
  private final @Nullable Program library;
  private final @Nullable Identifiers module;
  private final Map<Path, Meanings> meanings = new ConcurrentHashMap<>();
  private @Nullable Map<String, List<Place>> macros;
  private final Map<String, List<Place>> unseen = new ConcurrentHashMap<>();

  /** {@code library} is null for the library itself. */
  Program(
      Path root,
      List<Path> mainFiles,
      Reading reading,
      Findings findings,
      @Nullable Program library,
      @Nullable Identifiers module) {
    this.root = root;
    this.mainFiles = mainFiles;
    this.reading = reading;
    this.findings = findings;
    this.library = library;
    this.module = module;
  }

  public Path root() {
    return root;
  }

  /** The files that are compiled, and that include the others. */
  public List<Path> mainFiles() {
    return mainFiles;
  }

  public boolean isLibrary() {
    return library == null;
  }

  public List<SourceFile> files() {
    return reading.files();
  }

  /** The version of this file that was checked, or null if it is no part of the program. */
  public @Nullable SourceFile file(Path path) {
    return reading.at(path);
  }

  /** The file of a location, which may be one of the library's. */
  public @Nullable SourceFile file(Location location) {
    SourceFile own = reading.spelt(location.file());
    return own != null || library == null ? own : library.file(location);
  }

  /** The files as they were checked, to compile them again with a goal. */
  public FileSnapshot snapshot() {
    return new FileSnapshot(reading);
  }

  public boolean isCurrent() {
    return reading.isCurrent();
  }

  public List<Diagnostic> diagnostics() {
    return findings.diagnostics;
  }

  public List<Diagnostic> errors() {
    return findings.diagnostics.stream()
        .filter(each -> each.severity() == Diagnostic.Severity.ERROR)
        .toList();
  }

  /** Whether a syntax error kept the rules from being checked. */
  public boolean isUnread() {
    return findings.compiled == null && !errors().isEmpty();
  }

  public SymbolIndex symbols() {
    return findings.symbols;
  }

  /** The relations that are read from outside. None are known after a syntax error. */
  public List<Symbol> inputs() {
    Environment nowhere =
        new Environment(null, null, InputStream.nullInputStream(), OutputStream.nullOutputStream());
    return findings.compiled == null
        ? List.of()
        : findings.compiled.inputs(nowhere).gives().stream()
            .flatMap(name -> symbols().resolve(Category.RELATION, name, "").stream())
            .toList();
  }

  public Meanings meanings(Path file) {
    return meanings.computeIfAbsent(file, unused -> new Meanings(this, hosts(file)));
  }

  /** The components that a file's statements stand in. An empty path is the top. */
  private List<String> hosts(Path file) {
    List<String> hosts = new ArrayList<>();
    symbols()
        .hosts()
        .forEach(
            (spelling, components) -> {
              SourceFile included = reading.spelt(spelling);
              if (included != null && included.path().equals(file)) {
                hosts.addAll(components);
              }
            });
    return hosts.isEmpty() ? List.of("") : hosts;
  }

  /**
   * The declarations of a name that the engine did not see: broken ones, or those under an {@code
   * #if}.
   */
  List<Place> unseen(Word name) {
    return unseen.computeIfAbsent(
        name.role() + " " + name.text(),
        unused ->
            files().stream()
                .filter(file -> file.text().content().contains(name.text()))
                .flatMap(file -> file.syntax().words().stream().map(word -> new Place(file, word)))
                .filter(
                    place ->
                        place.word().declares()
                            && place.word().role() == name.role()
                            && place.word().text().equals(name.text()))
                .limit(MOST_NAMESAKES)
                .filter(place -> meanings(place.file().path()).symbols(place.word()).isEmpty())
                .toList());
  }

  /** Every {@code #define}, by its name. */
  public synchronized Map<String, List<Place>> macros() {
    if (macros == null) {
      macros = new TreeMap<>();
      for (SourceFile file : files()) {
        for (Statement statement :
            file.text().content().contains("define")
                ? file.syntax().statements()
                : List.<Statement>of()) {
          Word name = statement.keyword().equals("#define") ? statement.subject() : null;
          if (name != null) {
            macros
                .computeIfAbsent(name.text(), unused -> new ArrayList<>())
                .add(new Place(file, name));
          }
        }
      }
    }
    return macros;
  }

  /** The identifiers of the module, if there is one. */
  public @Nullable Identifiers module() {
    return module;
  }

  /** Where a symbol is declared. If a macro declares it, that is the macro's call. */
  public @Nullable Place declaration(Symbol symbol) {
    SourceFile file = file(symbol.location());
    Word word =
        file == null ? null : file.syntax().before(file.text().offset(symbol.location()) + 1);
    return file == null || word == null ? null : new Place(file, word);
  }

  /**
   * The words that a column of a relation, or a field of a branch, can hold; empty if not known.
   */
  public List<String> keywords(Symbol owner, int column) {
    // While a rule is unfinished its program does not compile, but the library's columns are known.
    CompiledProgram compiled =
        findings.compiled == null && owner.isLibrary() && library != null
            ? library.findings.compiled
            : findings.compiled;
    if (compiled == null
        || !owner.isReachable()
        || owner.category() == Category.FUNCTOR
        || owner.columns().get(column).type().kind() != Kind.SYMBOL) {
      return List.of();
    }
    String name = (owner.category() == Category.BRANCH ? "$" : "") + owner.name();
    return Objects.requireNonNullElse(
        Warnings.keywords(compiled, name, column, owner.columns().get(column).name()), List.of());
  }
}
