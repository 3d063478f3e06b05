package org.philog.engine.store;

/** How the values of a column are ranked. */
public enum Order {
  SIGNED,
  UNSIGNED,
  FLOAT;

  /** A signed number that sorts as the value does. The two zeros of a float rank alike. */
  long rank(long value) {
    if (this == UNSIGNED) {
      return value ^ Long.MIN_VALUE;
    }
    return this == FLOAT && value < 0 ? Long.MIN_VALUE - value : value;
  }
}
