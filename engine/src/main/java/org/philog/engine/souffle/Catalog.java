package org.philog.engine.souffle;

import org.philog.engine.schema.Declaration;
import org.philog.engine.schema.Type;

/** The types behind a lowered program's full names, which Soufflé needs declared. */
public interface Catalog {
  Declaration relation(String name);

  Type.Branch branch(String name);
}
