package org.philog.engine.io;

/** Text that is no value of its type. The reader adds the file and the line. */
final class BadValue extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int offset;

  BadValue(int offset, String reason) {
    super(reason, null, false, false);
    this.offset = offset;
  }

  /** Where in the text the fault is. */
  int offset() {
    return offset;
  }

  String reason() {
    return String.valueOf(getMessage());
  }
}
