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

  /**
   * The relations that it can write for a few functions alone. The blocks, arguments and
   * instructions in one row must be of one function, and each such row must come from visiting that
   * function in {@link Facts#functions}. For a goal about a few functions, that lists only those.
   */
  default List<String> perFunction() {
    return List.of();
  }

  /**
   * Writes the rows of one relation, only if a goal needs it. It is called at most once for all the
   * functions, and for a relation in {@link #perFunction} perhaps for a few of them before that.
   */
  void provide(String relation, Facts facts, RowWriter out);
}
