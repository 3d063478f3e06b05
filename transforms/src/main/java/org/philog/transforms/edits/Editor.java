package org.philog.transforms.edits;

import java.util.List;

/** Checks and makes the edits of one kind, through all the rounds of a pass over one module. */
interface Editor {
  /**
   * Refuses or drops what must not be made. All editors judge before any changes the module.
   *
   * @param edits open ones, by rule, and then in the module's order
   */
  void judge(List<Edit> edits, Round round);

  /** Makes those that are still open, unless an earlier edit of the round is in the way. */
  void make(List<Edit> edits, Round round);
}
