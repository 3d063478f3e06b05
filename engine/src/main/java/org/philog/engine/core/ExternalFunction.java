package org.philog.engine.core;

import org.philog.engine.value.Values;

/** A functor that Java implements. It may be called from several threads at once. */
public interface ExternalFunction {
  long apply(Values values, long[] arguments);
}
