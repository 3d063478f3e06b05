package org.philog.engine.core;

import org.philog.engine.value.Values;

/** A functor that Java implements. One thread calls it at a time. */
public interface ExternalFunction {
  long apply(Values values, long[] arguments);
}
