package org.philog.engine;

import java.util.Collection;
import java.util.List;
import org.philog.engine.core.Program;
import org.philog.engine.eval.Database;
import org.philog.engine.eval.RowSource;
import org.philog.engine.io.Environment;
import org.philog.engine.schema.Declaration;

/** A checked program. Any number of databases may run it, from any threads. */
@SuppressWarnings("DoNotCallSuggester")
public final class CompiledProgram {
  public Declaration goal() {
    throw new UnsupportedOperationException();
  }

  public Declaration relation(String name) {
    throw new UnsupportedOperationException();
  }

  public List<Declaration> declarations() {
    throw new UnsupportedOperationException();
  }

  public List<Declaration> outputs() {
    throw new UnsupportedOperationException();
  }

  public List<String> warnings() {
    throw new UnsupportedOperationException();
  }

  public Program link(List<? extends RowSource> sources, Collection<String> wanted) {
    throw new UnsupportedOperationException();
  }

  public List<RowSource> inputs(Environment environment) {
    throw new UnsupportedOperationException();
  }

  public void derive(
      Database database,
      List<? extends RowSource> sources,
      Collection<String> wanted,
      Backend backend) {
    throw new UnsupportedOperationException();
  }

  public void run(
      Database database,
      List<? extends RowSource> sources,
      Backend backend,
      Environment environment) {
    throw new UnsupportedOperationException();
  }
}
