package org.philog.engine.schema;

/** The declaration behind each full name of a lowered program. */
public interface Declarations {
  Declaration relation(String name);
}
