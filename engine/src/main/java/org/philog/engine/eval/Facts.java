package org.philog.engine.eval;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Rule;
import org.philog.engine.core.Term;
import org.philog.engine.plan.Terms;
import org.philog.engine.value.Values;

/** Reads facts that only spell values. A program may have thousands, and they need no class. */
final class Facts {
  private Facts() {}

  /** The row of such a fact, and null for any other rule. */
  static long @Nullable [] row(Rule rule, Values values) {
    return rule.body().isEmpty() ? valuesOf(rule.head().terms(), values) : null;
  }

  private static long @Nullable [] valuesOf(List<Term> terms, Values values) {
    long[] row = new long[terms.size()];
    for (int at = 0; at < row.length; at++) {
      Term term = terms.get(at);
      if (term instanceof Term.Constant || term instanceof Term.Text) {
        row[at] = Terms.valueOf(term, values.symbols());
      } else {
        long[] fields = term instanceof Term.Pack pack ? valuesOf(pack.fields(), values) : null;
        if (fields == null) {
          return null;
        }
        row[at] = values.records().pack(fields);
      }
    }
    return row;
  }
}
