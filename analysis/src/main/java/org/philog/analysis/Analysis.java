package org.philog.analysis;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.engine.CompiledProgram;
import org.philog.engine.eval.Database;
import org.philog.engine.eval.RowSink;
import org.philog.engine.eval.RowSource;
import org.philog.engine.io.Environment;
import org.philog.engine.io.FactFiles;
import org.philog.engine.io.SqliteWriter;
import org.philog.engine.schema.Declaration;
import org.philog.engine.schema.Names;
import org.philog.engine.value.RecordTable;
import org.philog.engine.value.Values;
import org.philog.extractor.Extractor;
import org.philog.extractor.Output;
import org.philog.extractor.Symbols;
import org.philog.ir.Function;
import org.philog.ir.IrModule;

/**
 * The facts of one module. Each relation is derived when it is first asked for, and then kept.
 *
 * <pre>{@code
 * Analysis analysis = Analysis.of(module);
 * for (Row row : analysis.query("loop_depth(l, n), n > 1")) {
 *   System.out.println(row.block(0).function().name() + " " + row.number(1));
 * }
 * }</pre>
 *
 * <p>An analysis describes the module as it was at the start. Once the module changes, the tables
 * already fetched can still be read, but anything more takes a new analysis. One thread uses an
 * analysis at a time. Bad rules and reached limits are unchecked exceptions whose message reads
 * {@code file:line:column: error: cause}.
 */
public final class Analysis implements Facts {
  private final Analyzer analyzer;
  private final IrModule module;
  private final List<Function> functions;
  private final long revision;
  private final Extractor extractor;
  private final Database database;
  private final List<RowSource> sources = new ArrayList<>();
  private final Map<Class<?>, Object> shared;
  private final Map<String, Table> tables = new HashMap<>();
  private final Namespace library = new Namespace(true);

  /** What the running provider may read; null while none runs. */
  private @Nullable List<String> readable;

  Analysis(Analyzer analyzer, IrModule module, List<Function> functions) {
    this.analyzer = analyzer;
    this.module = module;
    this.functions = functions;
    revision = module.revision();
    extractor = new Extractor(module, functions);
    Values values = new Values(extractor.symbols().table(), new RecordTable());
    database = new Database(values, analyzer.options());
    shared = new HashMap<>(analyzer.shared());
    sources.add(extractor);
    for (Provider provider : Providers.builtIn()) {
      sources.add(new ProviderSource(provider, library));
    }
    for (Provider provider : analyzer.providers()) {
      sources.add(new ProviderSource(provider, new Namespace(false)));
    }
  }

  /** Analyses a module with the library alone. */
  public static Analysis of(IrModule module) {
    return Analyzer.builder().build().analyze(module);
  }

  @Override
  public IrModule module() {
    return module;
  }

  @Override
  public List<Function> functions() {
    return functions;
  }

  /** The rows of the user's relation of this name or, if there is none, of the library's. */
  @Override
  public Table relation(String name) {
    Declaration relation = analyzer.program().relation(name);
    Table table = tables.get(relation.name());
    if (table == null) {
      if (readable == null) {
        derive(analyzer.program(), List.of(relation.name()));
      } else if (!readable.contains(relation.name())) {
        throw new IllegalStateException(
            "a provider reads " + relation.shortName() + ", which is not in its needs");
      }
      table = table(relation);
      tables.put(relation.name(), table);
    }
    return table;
  }

  /** Derives several relations in one go, which saves work, above all with Soufflé. */
  public void derive(Collection<String> names) {
    List<String> wanted = new ArrayList<>();
    for (String name : names) {
      wanted.add(analyzer.program().relation(name).name());
    }
    derive(analyzer.program(), wanted);
  }

  /** Answers a rule body. Its named variables are the columns, in the order of their first use. */
  public Table query(String goal) {
    CompiledProgram program = analyzer.program(goal);
    derive(program, List.of(program.goal().name()));
    return table(program.goal());
  }

  /** Replaces a file with a relation's rows, separated by tabs. */
  public void write(String name, Path file) {
    Declaration relation = analyzer.program().relation(name);
    derive(analyzer.program(), List.of(relation.name()));
    FactFiles.write(file, relation, database.rows(relation.name()), database.values());
  }

  /** Replaces these relations' tables in an SQLite database, all or none, and keeps its others. */
  public void export(Collection<String> names, Path file) {
    derive(names);
    Set<String> written = new HashSet<>();
    Set<String> taken = new HashSet<>();
    try (SqliteWriter out = new SqliteWriter(file, SqliteWriter.Audience.PEOPLE)) {
      for (String name : names) {
        Declaration relation = analyzer.program().relation(name);
        if (written.add(relation.name())) {
          String table = SqliteWriter.distinctName(relation.shortName(), taken);
          out.replace(table, relation.columns(), table(relation).sorted().raw(), database.values());
        }
      }
      out.commit();
    }
  }

  /** Internal. Runs a program's input and output directives against this module. */
  public void run(CompiledProgram program, Environment environment) {
    requireUnchanged();
    program.run(database, sources, analyzer.backend(), environment);
  }

  /** Internal. The rows of a relation that the caller has derived in {@link #database()}. */
  public Table rowsOf(Declaration relation) {
    tables.clear();
    return table(relation);
  }

  /** Internal. What the identifiers in rows stand for. */
  public Symbols symbols() {
    return extractor.symbols();
  }

  /** These facts by the library's names, private ones too, whatever the user's rules shadow. */
  public Facts library() {
    return library;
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

  /** Internal. What has been derived. */
  public Database database() {
    return database;
  }

  /** Internal. The extractor and the providers. */
  public List<RowSource> sources() {
    return List.copyOf(sources);
  }

  private void derive(CompiledProgram program, List<String> wanted) {
    requireUnchanged();
    program.derive(database, sources, wanted, analyzer.backend());
  }

  private void requireUnchanged() {
    if (module.revision() != revision) {
      throw new IllegalStateException("the module has changed since this analysis began");
    }
  }

  private Table table(Declaration relation) {
    return new Table(
        relation, database.rows(relation.name()), extractor.symbols(), database.values());
  }

  /** The facts as a provider names them: the library's providers never see the user's names. */
  private final class Namespace implements Facts, ProviderSource.Host {
    private final boolean isLibrary;

    Namespace(boolean isLibrary) {
      this.isLibrary = isLibrary;
    }

    @Override
    public String fullName(String name) {
      return isLibrary
          ? Names.LIBRARY + Names.shortName(name)
          : analyzer.program().relation(name).name();
    }

    @Override
    public void run(Provider provider, String relation, List<String> needs, RowSink sink) {
      Output out = new Output(extractor.symbols(), sink);
      RowWriter writer = new RowWriter(analyzer.program().relation(relation), out);
      readable = needs;
      try {
        provider.provide(Names.shortName(relation), this, writer);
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
      return functions;
    }

    @Override
    public Table relation(String name) {
      return Analysis.this.relation(fullName(name));
    }

    @Override
    public <T> T shared(Class<T> type, Factory<? extends T> factory) {
      return Analysis.this.shared(type, factory);
    }
  }
}
