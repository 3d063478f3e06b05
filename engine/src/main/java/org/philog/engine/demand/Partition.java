package org.philog.engine.demand;

import java.util.Set;
import org.philog.engine.eval.RowSink;

/**
 * A source whose symbols fall into parts, as the instructions of a module fall into functions. One
 * symbol, the owner, stands for each part, and the part's other symbols are its members.
 */
public interface Partition {
  /** The owner of a member, an owner itself, or -1 for a symbol that is in no part. */
  long ownerOf(long symbol);

  /** Gives a row of one column for each member of these parts. */
  void members(Set<Long> owners, RowSink sink);

  /**
   * Whether a question about only these parts is worth its own evaluation. It is not if they are
   * much of the input, or if earlier questions have together cost what the whole would.
   */
  boolean isWorthSlicing(Set<Long> owners);

  /** Notes that a question about these parts has had its own evaluation. */
  void sliced(Set<Long> owners);
}
