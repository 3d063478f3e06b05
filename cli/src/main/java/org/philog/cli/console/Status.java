package org.philog.cli.console;

/** Exit statuses. Of several, the largest is the one to report. */
public final class Status {
  public static final int DONE = 0;

  /** Bad input, a failed test or a limit reached. */
  public static final int FAILED = 1;

  public static final int BAD_USAGE = 2;
  public static final int BUG = 70;

  private Status() {}
}
