package org.philog.extractor;

import java.util.List;

/** Fills the relations of one schema file. A new topic takes one line in {@link Extractor}. */
interface Topic {
  /** Short names, as the schema has them. */
  List<String> gives();

  /** Writes the rows of one of those relations. */
  void extract(String relation, Scope scope, Output out);
}
