package org.philog.proof.slice;

/**
 * How much of its surroundings a slice takes in. Less is quicker, and more often proved already.
 */
enum Reach {
  /** The instruction, and what lies between it and the values that the new code names. */
  PATTERN(1),
  NEAR(2),
  FAR(4),
  /** Also the conditions that lead there. */
  GUARDED(4),
  /** Also what the library knows of each value. */
  INFORMED(4);

  /** How many operations deep the slice goes. */
  final int depth;

  Reach(int depth) {
    this.depth = depth;
  }

  boolean hasConditions() {
    return compareTo(GUARDED) >= 0;
  }
}
