package org.philog.extractor.values;

import java.util.Locale;

/** The kinds of node. All from {@link #ADD} on are operations of {@code constants/transfer.dl}. */
enum Operation {
  /** Bounds that are known from the start. */
  GIVEN,
  /** Whatever flows in. */
  MERGE,
  /** A load or call through a pointer that may turn out constant. */
  LOOKUP,
  /** A struct. The rules see only its fields. */
  FIELDS,

  ADD,
  ADD_NSW,
  MUL,
  MUL_NSW,
  AMOUNT,
  POWER,
  ASHR,
  LSHR,
  UDIV,
  UREM,
  SDIV,
  BLOCK,
  AND,
  OR,
  XOR,
  TRUNC,
  ZEXT,

  SLT,
  ULT,
  EQ,
  SAME,
  OFFSET,

  BELOW,
  ABOVE,
  UNSIGNED_BELOW,
  UNSIGNED_ABOVE,
  MEET,
  DIFFER;

  final String word = name().toLowerCase(Locale.ROOT).replace('_', ' ');

  boolean isTransfer() {
    return compareTo(ADD) >= 0;
  }

  /** Whether the result may lie outside the operands' bounds, so that a cycle could creep. */
  boolean isArithmetic() {
    return isTransfer() && compareTo(ZEXT) <= 0;
  }

  /** Whether the result is limited by the second operand, which a condition compares with. */
  boolean isCondition() {
    return compareTo(BELOW) >= 0;
  }

  boolean isComparison() {
    return compareTo(SLT) >= 0 && compareTo(SAME) <= 0;
  }
}
