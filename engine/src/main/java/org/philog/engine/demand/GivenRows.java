package org.philog.engine.demand;

import java.util.ArrayList;
import java.util.List;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Term;
import org.philog.engine.eval.Database;
import org.philog.engine.eval.RowSink;
import org.philog.engine.eval.RowSource;

/** What the sources of a relation give, under a name of its own, so that a copy can read it. */
record GivenRows(Clauses of) implements RowSource {
  private static final String SUFFIX = "[given]";

  /** An atom that binds each column. The relation is added to the program if it is not there. */
  static Literal.Atom atom(Clauses of, Rewriting out) {
    List<Integer> columns = new ArrayList<>();
    List<Term> terms = new ArrayList<>();
    for (int column = 0; column < of.relation.arity(); column++) {
      columns.add(column);
      terms.add(new Term.Variable("column" + column));
    }
    if (!out.temporaries.containsKey(of.name() + SUFFIX)) {
      out.declareColumns(of, of.name() + SUFFIX, columns);
      out.sources.add(new GivenRows(of));
    }
    return new Literal.Atom(of.name() + SUFFIX, terms);
  }

  @Override
  public List<String> gives() {
    return List.of(of.name() + SUFFIX);
  }

  @Override
  public List<String> needs(String relation) {
    return List.of();
  }

  @Override
  public void fill(String relation, Database database, RowSink sink) {
    for (RowSource source : of.sources) {
      source.fill(of.name(), database, sink);
    }
  }
}
