package org.philog.analysis.scev.expr;

/** What an expression is. Operands of commutative operations are sorted in this order. */
public enum Kind {
  CONSTANT("constant"),
  VSCALE("vscale"),
  TRUNCATE("trunc"),
  ZERO_EXTEND("zext"),
  SIGN_EXTEND("sext"),
  ADD("add"),
  MULTIPLY("mul"),
  /** Unsigned division. Dividing by zero gives zero, so code made from it needs a guard. */
  DIVIDE("udiv"),
  RECURRENCE("recurrence"),
  UMAX("umax"),
  SMAX("smax"),
  UMIN("umin"),
  SMIN("smin"),
  /** An unsigned minimum that stops at the first zero: operands after it may be poison. */
  UMIN_SEQ("umin_seq"),
  PTR_TO_INT("ptrtoint"),
  UNKNOWN("unknown");

  private final String label;

  Kind(String label) {
    this.label = label;
  }

  /** The name used in relations. */
  public String label() {
    return label;
  }

  public static Kind extension(boolean signed) {
    return signed ? SIGN_EXTEND : ZERO_EXTEND;
  }

  public static Kind extremum(boolean max, boolean signed) {
    return max ? (signed ? SMAX : UMAX) : (signed ? SMIN : UMIN);
  }

  public boolean isExtension() {
    return this == ZERO_EXTEND || this == SIGN_EXTEND;
  }

  public boolean isCast() {
    return isExtension() || this == TRUNCATE || this == PTR_TO_INT;
  }

  public boolean isMax() {
    return this == UMAX || this == SMAX;
  }

  public boolean isMin() {
    return this == UMIN || this == SMIN || this == UMIN_SEQ;
  }

  public boolean isSigned() {
    return this == SMAX || this == SMIN || this == SIGN_EXTEND;
  }
}
