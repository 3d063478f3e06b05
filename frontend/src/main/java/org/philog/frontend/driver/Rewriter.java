package org.philog.frontend.driver;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** What works on the IR of a compilation. */
public interface Rewriter {
  /** Where it has work to do. */
  Set<Place> places();

  /** Whether it can tell at a glance that no place will have work for this text IR. */
  boolean hasNothingFor(Path ir) throws IOException;

  /**
   * Does the work of some places on a file of text IR. Gives the names of the functions that it
   * changed.
   *
   * @param isRaw whether the IR is for optimizing, but still has its variables in stack slots
   */
  Set<String> rewrite(Job job, List<Place> places, Path ir, boolean isRaw) throws IOException;

  /** The job's output is written. */
  void finish(Job job) throws IOException;

  /** Reports why the job could not be rewritten, and gives the exit status. */
  int report(Job job, Throwable failure);
}
