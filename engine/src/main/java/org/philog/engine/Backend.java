package org.philog.engine;

/** What evaluates the rules. Either way the rows end up in the database. */
public enum Backend {
  EMBEDDED,
  /** The interpreter of the {@code souffle} on PATH, or of the one that {@code SOUFFLE} names. */
  SOUFFLE,
  /** That Soufflé, through its C++ compiler. */
  SOUFFLE_COMPILED
}
