package org.philog.cli.filetest;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.Analyzer;
import org.philog.ir.IrModule;

/** What one test needs of the command line, whose options it borrows. */
public interface TestHost {
  /** Applies options, written as on a command line, to all that follows. */
  void addOptions(String line);

  Analyzer.Builder analyzer();

  IrModule load(Path input);

  /** How {@code opt} ended, and what it printed on standard error. */
  record Run(boolean succeeded, String messages) {}

  /**
   * Runs {@code opt} on the test's file with these options. The pass {@code RULES.dl} means {@code
   * rules}.
   */
  Run rewrite(String line, Path rules, Path output);

  /** The message that a user would see for bad input; null if the failure is a bug. */
  @Nullable String explain(RuntimeException failure);
}
