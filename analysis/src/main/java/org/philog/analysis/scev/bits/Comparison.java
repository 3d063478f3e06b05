package org.philog.analysis.scev.bits;

/** A comparison of two integers, named as {@code icmp} names it. */
public enum Comparison {
  EQ,
  NE,
  ULT,
  ULE,
  UGT,
  UGE,
  SLT,
  SLE,
  SGT,
  SGE;

  /** The ordered comparison with these properties. */
  public static Comparison ordered(boolean less, boolean strict, boolean signed) {
    if (signed) {
      return less ? (strict ? SLT : SLE) : (strict ? SGT : SGE);
    }
    return less ? (strict ? ULT : ULE) : (strict ? UGT : UGE);
  }

  public boolean isEquality() {
    return this == EQ || this == NE;
  }

  public boolean isSigned() {
    return this == SLT || this == SLE || this == SGT || this == SGE;
  }

  public boolean isStrict() {
    return this == ULT || this == UGT || this == SLT || this == SGT;
  }

  /** Whether this is one of the four orders that put the left operand below the right. */
  public boolean isLess() {
    return this == ULT || this == ULE || this == SLT || this == SLE;
  }

  /** The comparison that holds exactly where this one fails. */
  public Comparison negated() {
    if (isEquality()) {
      return this == EQ ? NE : EQ;
    }
    return ordered(!isLess(), !isStrict(), isSigned());
  }

  /** The same test, for operands in the other order. */
  public Comparison swapped() {
    return isEquality() ? this : ordered(!isLess(), isStrict(), isSigned());
  }

  /** The same order, on operands read with the given sign. */
  public Comparison withSign(boolean signed) {
    return isEquality() ? this : ordered(isLess(), isStrict(), signed);
  }

  public boolean holds(Bits left, Bits right) {
    int order = left.compare(right, isSigned());
    if (isEquality()) {
      return (order == 0) == (this == EQ);
    }
    return order == 0 ? !isStrict() : (order < 0) == isLess();
  }
}
