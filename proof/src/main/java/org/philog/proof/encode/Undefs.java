package org.philog.proof.encode;

/** Where {@code undef} may come into a function from. Each includes the one before. */
public enum Undefs {
  NOWHERE,
  ARGUMENTS,
  /** Also memory and the results of calls. */
  EVERYWHERE
}
