package org.philog.analysis;

import java.io.InputStream;
import java.io.OutputStream;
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
import org.philog.engine.Library;
import org.philog.engine.core.Program;
import org.philog.engine.core.Relation;
import org.philog.engine.eval.Options;
import org.philog.engine.io.Environment;
import org.philog.engine.io.SharedInputs;
import org.philog.engine.schema.Declaration;
import org.philog.engine.syntax.FileSnapshot;
import org.philog.ir.Function;
import org.philog.ir.IrModule;

/**
 * The library, the user's rules and providers, and limits. Rule files are read and compiled once,
 * when first needed, however many modules are analysed and goals asked. Several threads may share
 * an analyzer.
 *
 * <pre>{@code
 * Analyzer analyzer = Analyzer.builder().rules(Path.of("mine.dl")).build();
 * Table rows = analyzer.analyze(module).relation("hot_call");
 * }</pre>
 */
public final class Analyzer {
  private final Builder settings;
  private final RuleSet rules;

  /** When the time limit began to count; null if it does so for each analysis. */
  private final @Nullable Long startedAt;

  /** Gathers an analyzer's settings. */
  public static final class Builder {
    private final List<Path> files = new ArrayList<>();
    private final Map<String, String> texts = new LinkedHashMap<>();
    private final List<Provider> providers = new ArrayList<>();
    private final Map<Class<?>, Object> shared = new HashMap<>();
    private final Map<String, String> recordedInputs = new HashMap<>();
    private @Nullable Path factDirectory;
    private InputStream standardInput = System.in;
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

    /** Where the rules' {@code .input} directives read. The default is the working directory. */
    public Builder facts(Path directory) {
      factDirectory = directory;
      return this;
    }

    /** Internal. What {@code .input} takes for standard input. */
    public Builder standardInput(InputStream in) {
      standardInput = in;
      return this;
    }

    /** Internal. Rows from {@link Analyzer#recordInputs}, to be used in place of the files. */
    public Builder recordedInputs(Map<String, String> rows) {
      recordedInputs.putAll(rows);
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
      Builder fixed = copy();
      Environment environment =
          new Environment(factDirectory, null, standardInput, OutputStream.nullOutputStream());
      RuleSet rules =
          new RuleSet(
              fixed.files,
              fixed.texts,
              new FileSnapshot(),
              new Preprocessing(List.of(), List.of()),
              environment,
              new HashMap<>(recordedInputs));
      return new Analyzer(fixed, rules, null);
    }

    private Builder copy() {
      Builder copy = new Builder().timeout(timeout).memory(memoryBytes).threads(threads);
      copy.files.addAll(files);
      copy.texts.putAll(texts);
      copy.providers.addAll(providers);
      copy.shared.putAll(shared);
      copy.recordedInputs.putAll(recordedInputs);
      copy.factDirectory = factDirectory;
      copy.standardInput = standardInput;
      copy.backend = backend;
      copy.profile = profile;
      return copy;
    }
  }

  private Analyzer(Builder settings, RuleSet rules, @Nullable Long startedAt) {
    this.settings = settings;
    this.rules = rules;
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
    return new Analysis(open(module, functions));
  }

  /** Internal. Begins a session on a module, with these rules to start from. */
  public Session open(IrModule module) {
    return open(module, module.definitions());
  }

  private Session open(IrModule module, Collection<Function> functions) {
    Session session = new Session(this, module, List.copyOf(functions));
    if (startedAt != null) {
      session.database().countTimeFrom(startedAt);
    }
    return session;
  }

  /** Internal. This analyzer, with one time limit that counts from now for all its analyses. */
  public Analyzer timedFromNow() {
    return new Analyzer(settings, rules, System.nanoTime());
  }

  /**
   * Compiles the user's rules and all that these relations need, and reports any error in them.
   * That otherwise happens on first use.
   */
  public void prepare(Collection<String> relations) {
    link(relations, null);
  }

  /** As {@link #prepare}, for a goal. */
  public void prepareQuery(String goal) {
    link(List.of(), goal);
  }

  /** Internal. Reads now what {@code .input} gives to a goal, or else to these relations. */
  public Map<String, String> recordInputs(Collection<String> relations, @Nullable String goal) {
    SharedInputs inputs = rules.inputs(rules.program());
    Map<String, String> rows = new HashMap<>();
    for (Relation needed : link(relations, goal).relations()) {
      if (inputs.gives().contains(needed.name())) {
        rows.put(needed.name(), inputs.record(needed.name()));
      }
    }
    return rows;
  }

  private Program link(Collection<String> relations, @Nullable String goal) {
    Session empty = open(new IrModule());
    return goal == null
        ? empty.link(rules.program(), empty.fullNames(relations))
        : empty.link(rules.program(goal), List.of(rules.answers(goal).name()));
  }

  /** The relations that the user's rules mark {@code .output}. */
  public List<String> outputs() {
    List<String> names = new ArrayList<>();
    for (Declaration output : rules.outputs()) {
      names.add(output.name());
    }
    return names;
  }

  /** Internal. The library, which all analyzers share. */
  public static Library library() {
    return RuleSet.library();
  }

  /** Internal. The user's rules. */
  public RuleSet rules() {
    return rules;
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
