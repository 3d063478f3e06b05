package org.philog.engine.demand;

/** How a value is tied to a part of a {@link Partition}. */
public enum Role {
  /** It is a member of the part. */
  MEMBER,
  /** It is the part's owner. */
  OWNER,
  /** It is a number from a range that the part has to itself. */
  PLACE,
  /** If it is a member of any part, then of this one. An operand is so tied to its function. */
  LINK,
  NONE;

  /** What holds of a value that has one role or the other. */
  Role or(Role other) {
    if (this == other) {
      return this;
    }
    return this == NONE || other == NONE || this == PLACE || other == PLACE ? NONE : LINK;
  }
}
