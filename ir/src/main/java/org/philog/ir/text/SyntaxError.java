package org.philog.ir.text;

/** A fault in the text, before its offset is turned into a line and column. */
final class SyntaxError extends RuntimeException {
  private static final long serialVersionUID = 1;

  final int offset;
  final String reason;

  SyntaxError(int offset, String reason) {
    super(reason, null, false, false);
    this.offset = offset;
    this.reason = reason;
  }
}
