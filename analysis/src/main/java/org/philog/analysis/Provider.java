package org.philog.analysis;

import java.util.List;

/**
 * Computes relations in Java, for what takes algebra rather than logic. Rules may use what a
 * provider gives, and a provider may use what rules derive, so long as that makes no cycle.
 *
 * <p>One provider serves many modules, perhaps at once, so it keeps what it learns of a module in
 * {@link Facts#shared}, not in its fields.
 */
public interface Provider {
  /** The relations that it fills. A rule file declares each, marked {@code @[provided]}. */
  List<String> gives();

  /** The relations that it reads while it fills {@code relation}. */
  List<String> needs(String relation);

  /** Writes the rows of one relation. It is called at most once, and only if a goal needs it. */
  void provide(String relation, Facts facts, RowWriter out);
}
