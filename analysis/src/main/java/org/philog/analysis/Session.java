package org.philog.analysis;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.philog.engine.CompiledProgram;
import org.philog.engine.core.Program;
import org.philog.engine.core.Relation;
import org.philog.engine.demand.RuleSplit;
import org.philog.engine.eval.Database;
import org.philog.engine.eval.RowSink;
import org.philog.engine.eval.RowSource;
import org.philog.engine.explain.Extent;
import org.philog.engine.explain.Proof;
import org.philog.engine.io.Environment;
import org.philog.engine.schema.Declaration;
import org.philog.engine.schema.Names;
import org.philog.engine.value.RecordTable;
import org.philog.engine.value.Values;
import org.philog.extractor.Extractor;
import org.philog.extractor.Output;
import org.philog.ir.Function;
import org.philog.ir.IrModule;
import org.philog.ir.Value;

/**
 * Internal. A module, one version of the rules, and what has been derived. When the rules are
 * replaced, only the relations that they define otherwise, and those that depend on them, are
 * derived again. One thread uses a session at a time.
 *
 * <p>{@link Analysis} is its public face, for rules that stay as they are.
 */
public final class Session implements Facts {
  private static final List<String> SOURCE_RELATIONS =
      List.of(
          "source_location",
          "source_variable",
          "source_function",
          "source_frame",
          "function_location");

  private static final List<Provider> BUILT_IN = builtInProviders();

  private final Analyzer analyzer;
  private final IrModule module;
  private final List<Function> functions;
  private final long revision;
  private final Extractor extractor;
  private final List<RowSource> sources = new ArrayList<>();
  private final Map<Class<?>, Object> shared;
  private final Map<String, Table> tables = new HashMap<>();
  private final Namespace library = new Namespace(true);
  private volatile Database database;
  private RuleSet rules;
  private boolean keepsProofs;

  /** Whether the database may hold rows that other rules, or other input files, gave. */
  private boolean mayBeStale;

  private Map<String, String> inputVersions = Map.of();

  /** What the running provider may read; null while none runs. */
  private @Nullable List<String> readable;

  Session(Analyzer analyzer, IrModule module, List<Function> functions) {
    this.analyzer = analyzer;
    this.module = module;
    this.functions = functions;
    rules = analyzer.rules();
    revision = module.revision();
    extractor = new Extractor(module, functions);
    Values values = new Values(extractor.symbols().table(), new RecordTable());
    database = new Database(values, analyzer.options());
    shared = new HashMap<>(analyzer.shared());
    sources.add(extractor);
    for (Provider provider : BUILT_IN) {
      sources.add(new ProviderSource(provider, library));
    }
    for (Provider provider : analyzer.providers()) {
      sources.add(new ProviderSource(provider, new Namespace(false)));
    }
  }

  /**
   * The providers build on this package, so it knows their list only by name. A ServiceLoader would
   * open every jar on the class path.
   */
  private static List<Provider> builtInProviders() {
    try {
      Object list =
          Class.forName("org.philog.analysis.builtin.Providers").getConstructor().newInstance();
      List<Provider> providers = new ArrayList<>();
      for (Object provider : (List<?>) ((Supplier<?>) list).get()) {
        providers.add((Provider) provider);
      }
      return providers;
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot find the library's providers", e);
    }
  }

  @Override
  public IrModule module() {
    return module;
  }

  @Override
  public List<Function> functions() {
    return functions;
  }

  public RuleSet rules() {
    return rules;
  }

  /** Answers later questions by other rules. */
  public void use(RuleSet others) {
    rules = others;
    mayBeStale = true;
    tables.clear();
  }

  /**
   * Begins a new question: files count as they are now saved, the time limit counts from now, and
   * an earlier cancellation is void.
   */
  public void refresh() {
    use(rules.reread());
    database.restart();
  }

  /** Makes {@link #explain} possible. Call it before the first question. */
  public void keepProofs() {
    keepsProofs = true;
    database.keepHistory();
  }

  @Override
  public Table relation(String name) {
    Declaration relation = rules.relation(name);
    Table table = tables.get(relation.name());
    if (table == null) {
      if (readable == null) {
        derive(rules.program(), List.of(relation.name()));
      } else if (!readable.contains(relation.name())) {
        throw new IllegalStateException(
            "a provider reads " + relation.shortName() + ", which is not in its needs");
      }
      table = table(relation);
      tables.put(relation.name(), table);
    }
    return table;
  }

  /** Derives several relations in one go. */
  public void derive(Collection<String> names) {
    derive(rules.program(), fullNames(names));
  }

  /** Fails if the module's time or memory is used up. */
  public void checkLimits() {
    derive(List.of());
    database.checkLimits();
  }

  /** Completes a relation without its rules. The caller knows that they would give no rows. */
  public void leaveEmpty(String name) {
    List<String> wanted = fullNames(List.of(name));
    for (Relation relation : link(rules.program(), wanted).relations()) {
      if (wanted.contains(relation.name())) {
        database.derive(new Program(List.of(relation), List.of(), List.of()), List.of(), wanted);
      }
    }
  }

  /** The rows that each rule for these relations gives, in the order of each relation's rules. */
  public List<RuleRows> rowsByRule(Collection<String> names) {
    CompiledProgram program = rules.program();
    List<String> wanted = fullNames(names);
    List<RuleRows> found = new ArrayList<>();
    for (RuleSplit.Part part :
        program.deriveByRule(database, prepare(program, wanted), wanted, analyzer.backend())) {
      Declaration relation = rules.relation(part.relation());
      Table rows = new Table(relation, part.rows(), extractor.symbols(), database.values());
      found.add(new RuleRows(part.rule().toString(), rows));
    }
    return found;
  }

  /** Answers a rule body. */
  public Table query(String goal) {
    CompiledProgram program = rules.program(goal);
    derive(program, List.of(program.goal().name()));
    return table(program.goal());
  }

  /** Proves a goal's first answers, or shows why it has none. It takes the embedded engine. */
  public List<Proof> explain(String goal, Extent extent) {
    CompiledProgram program = rules.program(goal);
    List<RowSource> all = prepare(program, List.of(program.goal().name()));
    return program.explain(database, all, extent);
  }

  /** Runs another program's input and output directives against this module. */
  public void run(CompiledProgram program, Environment environment) {
    requireUnchanged();
    program.run(database, sources, analyzer.backend(), environment);
  }

  /** Whether an earlier question needed this relation of the library. */
  boolean hasDerived(String name) {
    return database.isComplete(Names.LIBRARY + name);
  }

  /** Whether a question so far has needed source lines or names. */
  public boolean hasAskedOfSource() {
    for (String relation : SOURCE_RELATIONS) {
      if (hasDerived(relation)) {
        return true;
      }
    }
    return false;
  }

  /** Whether there are bodies, and all were compiled without {@code -g}. */
  public boolean lacksDebugInformation() {
    for (Function function : functions) {
      if (function.subprogram() != null) {
        return false;
      }
    }
    return !functions.isEmpty();
  }

  /** The IR that an identifier names, or null. */
  public @Nullable Value valueOf(String identifier) {
    return valueOf(extractor.symbols().of(identifier));
  }

  /** The IR that a symbol in a proof stands for, or null. */
  public @Nullable Value valueOf(long symbol) {
    return extractor.symbols().value(symbol);
  }

  @Override
  public <T> T shared(Class<T> type, Factory<? extends T> factory) {
    Object known = shared.get(type);
    if (known == null) {
      known = factory.make(library);
      shared.put(type, known);
    }
    return type.cast(known);
  }

  /** Makes what is being derived fail soon. Any thread may call this. */
  public void cancel() {
    database.cancel();
  }

  /** What has been derived, with its progress and profile. */
  public Database database() {
    return database;
  }

  Facts library() {
    return library;
  }

  /** The extractor and the providers. */
  List<RowSource> sources() {
    return sources;
  }

  List<String> fullNames(Collection<String> names) {
    List<String> full = new ArrayList<>();
    for (String name : names) {
      full.add(rules.relation(name).name());
    }
    return full;
  }

  /** All the rules that the wanted relations need. */
  Program link(CompiledProgram program, List<String> wanted) {
    return program.link(sourcesOf(program), wanted);
  }

  private List<RowSource> sourcesOf(CompiledProgram program) {
    List<RowSource> all = new ArrayList<>(sources);
    all.add(rules.inputs(program));
    return all;
  }

  private void derive(CompiledProgram program, List<String> wanted) {
    List<RowSource> all = prepare(program, wanted);
    program.derive(database, all, wanted, analyzer.backend());
  }

  /** Drops the rows that no longer hold, and gives the sources to derive from. */
  private List<RowSource> prepare(CompiledProgram program, List<String> wanted) {
    requireUnchanged();
    if (mayBeStale) {
      forgetChangedInputs(rules.inputs(program).versions());
      database.forgetChangedIn(link(program, wanted));
      tables.clear();
    }
    return sourcesOf(program);
  }

  /** The engine compares only rules, so after a change of an input it starts again. */
  private void forgetChangedInputs(Map<String, String> versions) {
    Set<String> relations = new HashSet<>(versions.keySet());
    relations.addAll(inputVersions.keySet());
    for (String relation : relations) {
      if (database.isComplete(relation)
          && !Objects.equals(versions.get(relation), inputVersions.get(relation))) {
        database = new Database(database.values(), analyzer.options());
        if (keepsProofs) {
          database.keepHistory();
        }
      }
    }
    inputVersions = versions;
  }

  private void requireUnchanged() {
    if (module.revision() != revision) {
      throw new IllegalStateException("the module has changed since this analysis began");
    }
  }

  Table table(Declaration relation) {
    return new Table(
        relation, database.rows(relation.name()), extractor.symbols(), database.values());
  }

  /** The facts as a provider names them: the library's providers never see the user's names. */
  private final class Namespace implements Facts, ProviderSource.Host {
    private final boolean isLibrary;

    /** The functions to visit; null for all that are analysed. */
    private final @Nullable List<Function> visited;

    Namespace(boolean isLibrary) {
      this(isLibrary, null);
    }

    Namespace(boolean isLibrary, @Nullable List<Function> visited) {
      this.isLibrary = isLibrary;
      this.visited = visited;
    }

    @Override
    public boolean isLibrary() {
      return isLibrary;
    }

    @Override
    public String fullName(String name) {
      return isLibrary ? Names.LIBRARY + Names.shortName(name) : rules.relation(name).name();
    }

    @Override
    public void run(
        Provider provider,
        String relation,
        List<String> needs,
        @Nullable Set<Long> owners,
        RowSink sink) {
      Output out = new Output(extractor.symbols(), sink);
      RowWriter writer = new RowWriter(rules.relation(relation), out);
      readable = needs;
      try {
        provider.provide(
            Names.shortName(relation),
            owners == null ? this : new Namespace(isLibrary, extractor.functions(owners)),
            writer);
      } finally {
        readable = null;
      }
    }

    @Override
    public IrModule module() {
      return module;
    }

    @Override
    public List<Function> functions() {
      return visited == null ? functions : visited;
    }

    @Override
    public Table relation(String name) {
      return Session.this.relation(fullName(name));
    }

    @Override
    public <T> T shared(Class<T> type, Factory<? extends T> factory) {
      return Session.this.shared(type, factory);
    }
  }
}
