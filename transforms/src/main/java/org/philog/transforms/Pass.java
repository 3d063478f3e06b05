package org.philog.transforms;

import java.util.List;

/**
 * A rewrite of a module, made in bounded rounds. A round analyses once and then applies every
 * change that does not conflict. One instance serves one module, so it may keep state between
 * rounds.
 */
public interface Pass {
  /**
   * Makes one round of changes, which are then verified. Says whether another round may find more.
   */
  boolean round(PassContext context);

  /** The relations that the first round derives. Their rules compile while the module is read. */
  default List<String> needs() {
    return List.of();
  }

  /** The most rounds that are run, whatever {@link #round} says. */
  default int maxRounds() {
    return 1;
  }

  /** Frees what the rounds have held, however they ended. */
  default void close() {}
}
