package org.philog.engine.souffle;

import org.philog.engine.schema.Declarations;
import org.philog.engine.schema.Type;

/** The types behind a lowered program's full names, which Soufflé needs declared. */
public interface Catalog extends Declarations {
  Type.Branch branch(String name);
}
