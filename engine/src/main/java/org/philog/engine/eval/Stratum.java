package org.philog.engine.eval;

import java.util.ArrayList;
import java.util.List;
import org.philog.engine.core.Relation;
import org.philog.engine.core.Rule;
import org.philog.engine.core.Subsumption;

/** Relations that depend on each other, and so are derived together. */
record Stratum(List<Definition> definitions) {
  /** All that gives or takes the rows of one relation. */
  static final class Definition {
    final Relation relation;
    final List<Rule> rules = new ArrayList<>();
    final List<Subsumption> subsumptions = new ArrayList<>(0);
    final List<RowSource> sources = new ArrayList<>(0);

    Definition(Relation relation) {
      this.relation = relation;
    }
  }
}
