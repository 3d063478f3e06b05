package org.philog.analysis;

import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.philog.engine.eval.Database;
import org.philog.engine.io.FactFiles;
import org.philog.engine.io.SqliteWriter;
import org.philog.engine.schema.Declaration;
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
  private final Session session;

  Analysis(Session session) {
    this.session = session;
  }

  /** Analyses a module with the library alone. */
  public static Analysis of(IrModule module) {
    return Analyzer.builder().build().analyze(module);
  }

  @Override
  public IrModule module() {
    return session.module();
  }

  @Override
  public List<Function> functions() {
    return session.functions();
  }

  /** The rows of the user's relation of this name or, if there is none, of the library's. */
  @Override
  public Table relation(String name) {
    return session.relation(name);
  }

  /** Derives several relations in one go, which saves work, above all with Soufflé. */
  public void derive(Collection<String> names) {
    session.derive(names);
  }

  /** Answers a rule body. Its named variables are the columns, in the order of their first use. */
  public Table query(String goal) {
    return session.query(goal);
  }

  /** Replaces a file with a relation's rows, separated by tabs. */
  public void write(String name, Path file) {
    derive(List.of(name));
    Declaration relation = session.rules().relation(name);
    Database database = session.database();
    FactFiles.write(file, relation, database.rows(relation.name()), database.values());
  }

  /** Replaces these relations' tables in an SQLite database, all or none, and keeps its others. */
  public void export(Collection<String> names, Path file) {
    derive(names);
    Set<String> taken = new HashSet<>();
    try (SqliteWriter out = new SqliteWriter(file, SqliteWriter.Audience.PEOPLE)) {
      Set<String> written = new HashSet<>();
      for (String name : names) {
        Declaration relation = session.rules().relation(name);
        if (written.add(relation.name())) {
          out.replace(
              SqliteWriter.distinctName(relation.shortName(), taken),
              relation.columns(),
              session.table(relation).sorted().raw(),
              session.database().values());
        }
      }
      out.commit();
    }
  }

  /** These facts by the library's names, private ones too, whatever the user's rules shadow. */
  public Facts library() {
    return session.library();
  }

  @Override
  public <T> T shared(Class<T> type, Factory<? extends T> factory) {
    return session.shared(type, factory);
  }

  /** Makes what is being derived fail soon. Any thread may call this. */
  public void cancel() {
    session.cancel();
  }

  /** Internal. What this stands on. */
  public Session session() {
    return session;
  }
}
