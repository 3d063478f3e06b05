package org.philog.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.engine.check.Namespace;
import org.philog.engine.check.SymbolIndex;
import org.philog.engine.io.Transfer;
import org.philog.engine.lower.Lowerer;
import org.philog.engine.schema.Declaration;
import org.philog.engine.source.Diagnostic;
import org.philog.engine.source.Diagnostics;
import org.philog.engine.syntax.Condition;
import org.philog.engine.syntax.FileSnapshot;
import org.philog.engine.syntax.MacroOption;
import org.philog.engine.syntax.RuleReader;
import org.philog.engine.syntax.Statement;

/** Gathers a program's sources and settings, all optional, then checks and lowers it. */
public final class ProgramCompiler {
  /** What messages call the text of a goal. */
  public static final String GOAL_FILE = "<goal>";

  private record Source(String name, byte[] utf8) {}

  private final List<Source> sources = new ArrayList<>();
  private final List<Path> includeDirectories = new ArrayList<>();
  private final List<String> macros = new ArrayList<>();
  private final List<Path> functorJars = new ArrayList<>();
  private final Map<String, String> pragmas = new HashMap<>();
  private final FileSnapshot files;
  private @Nullable Library library;
  private @Nullable String goal;
  private boolean allowsLoneVariables;

  public ProgramCompiler() {
    this(new FileSnapshot());
  }

  /** Reads rule files, and those that they include, through {@code files}. */
  public ProgramCompiler(FileSnapshot files) {
    this.files = files;
  }

  /** Lets the program use the library's names wherever it does not declare its own. */
  public ProgramCompiler library(Library library) {
    this.library = library;
    return this;
  }

  /** Adds a rule file, which is read now. */
  public ProgramCompiler file(Path file) {
    sources.add(new Source(file.toString(), files.read(file)));
    return this;
  }

  /** Adds the rules that a stream holds, which is read now. */
  public ProgramCompiler stream(String name, InputStream in) throws IOException {
    sources.add(new Source(name, RuleReader.bytes(in)));
    return this;
  }

  /** Adds rules, whose errors are reported under {@code name}. */
  public ProgramCompiler text(String name, String text) {
    sources.add(new Source(name, text.getBytes(UTF_8)));
    return this;
  }

  /** Sets the goal: a rule's body, whose variables outside aggregates become columns. */
  public ProgramCompiler goal(String body) {
    goal = body;
    return this;
  }

  public ProgramCompiler includeDirectory(Path directory) {
    includeDirectories.add(directory);
    return this;
  }

  /** Defines a macro, as {@code NAME} or {@code NAME=TEXT}. */
  public ProgramCompiler macro(String definition) {
    macros.add(definition);
    return this;
  }

  /** Defines the macros that a value of Soufflé's {@code -M} lists. */
  public ProgramCompiler macros(String option) {
    macros.addAll(MacroOption.definitions(option));
    return this;
  }

  /** Sets a pragma, in place of any that the program has for this key. */
  public ProgramCompiler pragma(String key, String value) {
    pragmas.put(key, value);
    return this;
  }

  /** Gives no warning of a variable that is used only once. */
  public ProgramCompiler allowLoneVariables() {
    allowsLoneVariables = true;
    return this;
  }

  /** Adds a jar whose public static methods implement the program's functors. */
  public ProgramCompiler functorJar(Path jar) {
    functorJars.add(jar);
    return this;
  }

  /**
   * Compiles the program.
   *
   * @throws ProgramException with all syntax errors, or if there are none with all other errors
   */
  public CompiledProgram compile() {
    Compilation compilation = new Compilation();
    synchronized (compilation.lock) {
      compilation.diagnostics.stopOnErrors();
      CompiledProgram program = compilation.check();
      compilation.diagnostics.stopOnErrors();
      return program;
    }
  }

  /** Checks the program, and gives its errors rather than throw them. */
  public Outline outline() {
    Compilation compilation = new Compilation();
    synchronized (compilation.lock) {
      // A statement that could not be read makes others look wrong.
      List<Diagnostic> unread = compilation.diagnostics.errors();
      CompiledProgram program = unread.isEmpty() ? compilation.check() : null;
      List<Diagnostic> errors = compilation.diagnostics.errors();
      return new Outline(
          SymbolIndex.of(compilation.declare(Diagnostics.unheard())), errors, program);
    }
  }

  /** The sources once they are parsed. */
  private final class Compilation {
    final @Nullable Library used = library;
    final Diagnostics diagnostics = new Diagnostics(used == null ? null : used.diagnostics());
    final Object lock = used == null ? diagnostics : used;
    private final List<Statement> statements = new ArrayList<>();
    private final List<List<Condition>> alternatives;

    Compilation() {
      RuleReader reader = new RuleReader(files, includeDirectories, macros, diagnostics);
      if (allowsLoneVariables) {
        reader.allowLoneVariables();
      }
      for (Source source : sources) {
        statements.addAll(reader.statements(source.name, source.utf8));
      }
      alternatives = goal == null ? List.of() : reader.goal(GOAL_FILE, goal);
    }

    /** Needs the lock. */
    Namespace declare(Diagnostics heard) {
      Namespace namespace = Namespace.ofProgram(heard, used == null ? null : used.namespace());
      namespace.add(statements);
      return namespace;
    }

    /** Needs the lock. Errors are reported, and not thrown. */
    CompiledProgram check() {
      Namespace namespace = declare(diagnostics);
      Lowerer lowerer =
          new Lowerer(namespace, used == null ? null : used.lowerer(), List.copyOf(functorJars));

      namespace.pragmas().putAll(pragmas);
      List<Transfer> transfers = Directives.resolve(namespace, lowerer);
      lowerer.lowerAll();
      Declaration columns = alternatives.isEmpty() ? null : lowerer.goal(alternatives);
      return new CompiledProgram(lock, namespace, lowerer, transfers, columns);
    }
  }
}
