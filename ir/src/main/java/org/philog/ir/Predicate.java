package org.philog.ir;

import java.util.Locale;

/** The condition of an {@code icmp} or, with the prefix F, an {@code fcmp}. */
public enum Predicate {
  // The ordinal of these sixteen is a set of outcomes: 1 equal, 2 greater, 4 less, 8 unordered.
  F_FALSE,
  F_OEQ,
  F_OGT,
  F_OGE,
  F_OLT,
  F_OLE,
  F_ONE,
  F_ORD,
  F_UNO,
  F_UEQ,
  F_UGT,
  F_UGE,
  F_ULT,
  F_ULE,
  F_UNE,
  F_TRUE,
  EQ,
  NE,
  UGT,
  UGE,
  ULT,
  ULE,
  SGT,
  SGE,
  SLT,
  SLE;

  private static final Predicate[] ALL = values();

  private final String keyword = name().substring(name().indexOf('_') + 1).toLowerCase(Locale.ROOT);

  public String keyword() {
    return keyword;
  }

  public boolean isFloat() {
    return ordinal() < EQ.ordinal();
  }

  public boolean isEquality() {
    return this == EQ || this == NE;
  }

  public boolean isSigned() {
    return ordinal() >= SGT.ordinal();
  }

  public boolean isUnsigned() {
    return ordinal() >= UGT.ordinal() && !isSigned();
  }

  /** The predicate that holds exactly when this one does not. */
  public Predicate inverse() {
    return switch (this) {
      case EQ -> NE;
      case NE -> EQ;
      case UGT -> ULE;
      case UGE -> ULT;
      case ULT -> UGE;
      case ULE -> UGT;
      case SGT -> SLE;
      case SGE -> SLT;
      case SLT -> SGE;
      case SLE -> SGT;
      default -> ALL[ordinal() ^ 15];
    };
  }

  /** The predicate that says the same of the operands in the other order. */
  public Predicate swapped() {
    return switch (this) {
      case EQ, NE -> this;
      case UGT, UGE, SGT, SGE -> ALL[ordinal() + 2];
      case ULT, ULE, SLT, SLE -> ALL[ordinal() - 2];
      default -> ALL[(ordinal() & 9) | ((ordinal() & 2) << 1) | ((ordinal() & 4) >> 1)];
    };
  }
}
