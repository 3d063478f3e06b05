package org.philog.engine.core;

/** How the 64 bits of a value are read. */
public enum Kind {
  NUMBER,
  UNSIGNED,
  FLOAT,
  SYMBOL,
  RECORD
}
