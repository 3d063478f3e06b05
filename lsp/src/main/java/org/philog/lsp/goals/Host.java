package org.philog.lsp.goals;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.philog.analysis.Analyzer;
import org.philog.analysis.Table;
import org.philog.engine.schema.Column;
import org.philog.ir.IrModule;

/** What the command line gives the server to run goals with. */
public interface Host {
  /** The limits, the target and the fact directory. */
  Analyzer analyzer();

  /** Whether rows can be counted unasked: there is a module, or a fact directory. */
  boolean hasRows();

  /** The files whose change calls for loading the module again. Empty without a module. */
  List<Path> moduleFiles();

  IrModule loadModule() throws IOException;

  /** The first rows as a table for people. */
  String table(Table rows, List<Column> columns, int most);

  /** What the command line would print for a failure. */
  String describe(Throwable failure);
}
