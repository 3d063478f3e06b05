package org.philog.spark;

import java.util.List;

/** What comes of one module: all of its rows, or a failure and none. */
sealed interface Outcome permits Outcome.Answered, Failure {
  /** The rows of each of the job's tables. */
  record Answered(List<TableValues> tables, boolean missesDebugInformation) implements Outcome {}
}
