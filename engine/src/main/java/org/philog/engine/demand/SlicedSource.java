package org.philog.engine.demand;

import java.util.List;
import java.util.Set;
import org.philog.engine.eval.Database;
import org.philog.engine.eval.RowSink;
import org.philog.engine.eval.RowSource;
import org.philog.engine.schema.Declaration;

/** A source that can give the rows of some parts of a {@link Partition} without the others. */
public interface SlicedSource extends RowSource {
  /** How each column is tied to the one part that a row is about. Empty if rows have no part. */
  List<Role> roles(Declaration relation);

  /**
   * Gives at least the rows of these parts, and only rows that {@link #fill} would give. It may be
   * called many times, and needs what that needs.
   */
  void fillSlice(String relation, Set<Long> owners, Database database, RowSink sink);
}
