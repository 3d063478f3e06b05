package org.philog.cli;

/** Exit statuses. Of several, the largest is the one to report. */
final class Status {
  static final int DONE = 0;

  /** Bad input, a failed test or a limit reached. */
  static final int FAILED = 1;

  static final int BAD_USAGE = 2;
  static final int BUG = 70;

  private Status() {}
}
