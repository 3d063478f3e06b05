package org.philog.ir;

/** Bad input. The message is {@code file:line:column: error: cause}, ready to show. */
public final class IrException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String file;
  private final int line;
  private final int column;
  private final String reason;

  /** Line and column count from 1; both are 0 where the fault is the whole file's. */
  public IrException(String file, int line, int column, String reason) {
    super(file + (line > 0 ? ":" + line + ":" + column : "") + ": error: " + reason);
    this.file = file;
    this.line = line;
    this.column = column;
    this.reason = reason;
  }

  public String file() {
    return file;
  }

  public int line() {
    return line;
  }

  public int column() {
    return column;
  }

  public String reason() {
    return reason;
  }
}
