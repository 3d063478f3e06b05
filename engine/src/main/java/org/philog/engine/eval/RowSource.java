package org.philog.engine.eval;

import java.util.List;

/** Rows that come from Java: a fact file, the extractor or a provider. Rules may add to them. */
public interface RowSource {
  /** The relations that it fills. */
  List<String> gives();

  /** The relations that must be complete before it fills {@code relation}. */
  List<String> needs(String relation);

  /**
   * Writes the rows of one relation. It is called only for a relation that the goal needs, at most
   * once, and never beside another source.
   */
  void fill(String relation, Database database, RowSink sink);
}
