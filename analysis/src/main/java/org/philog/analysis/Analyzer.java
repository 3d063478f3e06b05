package org.philog.analysis;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.engine.Backend;
import org.philog.engine.CompiledProgram;
import org.philog.engine.Library;
import org.philog.engine.ProgramCompiler;
import org.philog.engine.eval.Options;
import org.philog.engine.schema.Declaration;
import org.philog.ir.Function;
import org.philog.ir.IrModule;
import org.philog.rules.RuleFiles;

/**
 * The library, the user's rules and providers, and limits. Rules are compiled once, when first
 * needed, however many modules are analysed. Several threads may share an analyzer.
 *
 * <pre>{@code
 * Analyzer analyzer = Analyzer.builder().rules(Path.of("mine.dl")).build();
 * Table rows = analyzer.analyze(module).relation("hot_call");
 * }</pre>
 */
public final class Analyzer {
  private static final Library LIBRARY =
      new Library(
          RuleFiles.paths(),
          new Library.Reader() {
            @Override
            public byte[] read(String path) throws IOException {
              return RuleFiles.read(path);
            }
          });

  private final Builder settings;

  /** By goal. The rules without one are under null. */
  private final Map<@Nullable String, CompiledProgram> programs;

  /** When the time limit began to count; null if it does so for each analysis. */
  private final @Nullable Long startedAt;

  /** Gathers an analyzer's settings. */
  public static final class Builder {
    private final List<Path> files = new ArrayList<>();
    private final Map<String, String> texts = new LinkedHashMap<>();
    private final List<Provider> providers = new ArrayList<>();
    private final Map<Class<?>, Object> shared = new HashMap<>();
    private Backend backend = Backend.EMBEDDED;
    private @Nullable Duration timeout;
    private long memoryBytes;
    private boolean profile;
    private int threads = Runtime.getRuntime().availableProcessors();

    private Builder() {}

    /** Adds a rule file. Its names shadow the library's. */
    public Builder rules(Path file) {
      files.add(file);
      return this;
    }

    /** Adds rules, which errors call {@code name}. */
    public Builder rules(String name, String text) {
      texts.put(name, text);
      return this;
    }

    /** Adds a provider of relations that the added rules declare. */
    public Builder provider(Provider provider) {
      providers.add(provider);
      return this;
    }

    /** Sets what {@link Facts#shared} gives for a type, such as the target. */
    public <T> Builder share(Class<T> type, T value) {
      shared.put(type, value);
      return this;
    }

    /** Whether to evaluate with the {@code souffle} on PATH, rather than the embedded engine. */
    public Builder souffle(boolean use) {
      backend = use ? Backend.SOUFFLE : Backend.EMBEDDED;
      return this;
    }

    /** Internal. As {@link #souffle}, with the choice of Soufflé's compiler. */
    public Builder backend(Backend chosen) {
      backend = chosen;
      return this;
    }

    /** Internal. Whether the database records time, rows and plans by rule. */
    public Builder profile(boolean record) {
      profile = record;
      return this;
    }

    /** Limits the time for each analysis, from its start; null for no limit. */
    public Builder timeout(@Nullable Duration limit) {
      timeout = limit;
      return this;
    }

    /** Limits the live heap while rules run; 0 for no limit. */
    public Builder memory(long bytes) {
      memoryBytes = bytes;
      return this;
    }

    /** How many threads one analysis may use. The default is all cores. */
    public Builder threads(int count) {
      threads = count;
      return this;
    }

    public Analyzer build() {
      return new Analyzer(copy(), new HashMap<>(), null);
    }

    private Builder copy() {
      Builder copy = new Builder().timeout(timeout).memory(memoryBytes).threads(threads);
      copy.files.addAll(files);
      copy.texts.putAll(texts);
      copy.providers.addAll(providers);
      copy.shared.putAll(shared);
      copy.backend = backend;
      copy.profile = profile;
      return copy;
    }
  }

  private Analyzer(
      Builder settings, Map<@Nullable String, CompiledProgram> programs, @Nullable Long startedAt) {
    this.settings = settings;
    this.programs = programs;
    this.startedAt = startedAt;
  }

  /** Starts with the library alone, on all cores and without limits. */
  public static Builder builder() {
    return new Builder();
  }

  /** Starts with this analyzer's settings. */
  public Builder toBuilder() {
    return settings.copy();
  }

  /** Begins an analysis of a module as it is now. Nothing is derived until it is asked for. */
  public Analysis analyze(IrModule module) {
    return analyze(module, module.definitions());
  }

  /**
   * Begins an analysis of some function bodies. To the rules any other function is a declaration,
   * and whatever it mentions is in {@code global_reference} and, if a function, {@code
   * address_taken}.
   */
  public Analysis analyze(IrModule module, Collection<Function> functions) {
    Analysis analysis = new Analysis(this, module, List.copyOf(functions));
    if (startedAt != null) {
      analysis.database().countTimeFrom(startedAt);
    }
    return analysis;
  }

  /** Internal. This analyzer, with one time limit that counts from now for all its analyses. */
  public Analyzer timedFromNow() {
    return new Analyzer(settings, programs, System.nanoTime());
  }

  /**
   * Compiles the user's rules and all that these relations need, and reports any error in them.
   * That otherwise happens on first use.
   */
  public void prepare(Collection<String> relations) {
    List<String> wanted = new ArrayList<>();
    for (String name : relations) {
      wanted.add(program().relation(name).name());
    }
    program().link(analyze(new IrModule()).sources(), wanted);
  }

  /** As {@link #prepare}, for a goal. */
  public void prepareQuery(String goal) {
    CompiledProgram compiled = program(goal);
    compiled.link(analyze(new IrModule()).sources(), List.of(compiled.goal().name()));
  }

  /** The relations that the user's rules mark {@code .output}. */
  public List<String> outputs() {
    List<String> names = new ArrayList<>();
    for (Declaration output : program().outputs()) {
      names.add(output.name());
    }
    return names;
  }

  /** Internal. The library, which all analyzers share. */
  public static Library library() {
    return LIBRARY;
  }

  /** Internal. The user's rules, compiled against the library. */
  public CompiledProgram program() {
    return compiled(null);
  }

  /** Internal. The user's rules and a goal, compiled against the library. */
  public CompiledProgram program(String goal) {
    return compiled(goal);
  }

  private CompiledProgram compiled(@Nullable String goal) {
    synchronized (programs) {
      CompiledProgram compiled = programs.get(goal);
      if (compiled == null) {
        compiled = (goal == null ? compiler() : compiler().goal(goal)).compile();
        programs.put(goal, compiled);
      }
      return compiled;
    }
  }

  private ProgramCompiler compiler() {
    ProgramCompiler compiler = new ProgramCompiler().library(LIBRARY);
    for (Path file : settings.files) {
      compiler = compiler.file(file);
    }
    for (Map.Entry<String, String> text : settings.texts.entrySet()) {
      compiler = compiler.text(text.getKey(), text.getValue());
    }
    return compiler;
  }

  List<Provider> providers() {
    return settings.providers;
  }

  Map<Class<?>, Object> shared() {
    return settings.shared;
  }

  Backend backend() {
    return settings.backend;
  }

  Options options() {
    return new Options(settings.threads, settings.timeout, settings.memoryBytes, settings.profile);
  }
}
