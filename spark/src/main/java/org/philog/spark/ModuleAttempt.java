package org.philog.spark;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskKilledException;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.Analysis;
import org.philog.analysis.Analyzer;
import org.philog.analysis.Table;
import org.philog.ir.input.ModuleLoader;

/** One try at reading a module and answering a question about it, within a Spark task. */
final class ModuleAttempt {
  private final Question question;
  private final Analyzer analyzer;
  private final PackedTables packing;
  private final ModuleFile module;
  private volatile @Nullable Analysis running;

  ModuleAttempt(Question question, Analyzer analyzer, PackedTables packing, ModuleFile module) {
    this.question = question;
    this.analyzer = analyzer;
    this.packing = packing;
    this.module = module;
  }

  /**
   * Gives the module's rows, or why it has none.
   *
   * @param mayRetry whether Spark would run the task again. If so, an error of the storage that may
   *     pass fails the task, and not the module.
   */
  Outcome run(Configuration hadoop, TaskContext task, boolean mayRetry) {
    Outcome outcome;
    try {
      // The task's own thread reads, as it has the job's Hadoop identity.
      byte[] bytes = module.read(hadoop);
      outcome = DeepStack.call(() -> answer(bytes), task::isInterrupted, this::cancel);
    } catch (IOException | RuntimeException | VirtualMachineError | AssertionError thrown) {
      if (thrown instanceof IOException failure && mayRetry && !module.failsForGood(failure)) {
        throw new UncheckedIOException("cannot read " + module.name(), failure);
      }
      outcome = Failure.of(thrown, module.name(), question.rules());
    }
    // What a killed task breaks off is no fault of the module.
    if (task.isInterrupted()) {
      throw new TaskKilledException("killed at " + module.name());
    }
    return outcome;
  }

  private Outcome answer(byte[] bytes) {
    try {
      Analysis analysis = analyzer.analyze(ModuleLoader.read(module.name(), bytes));
      running = analysis;
      List<TableValues> tables = new ArrayList<>();
      for (Table table : question.ask(analysis)) {
        tables.add(new TableValues(table, packing.tables().get(tables.size()).types()));
      }
      return new Outcome.Answered(
          tables,
          analysis.session().hasAskedOfSource() && analysis.session().lacksDebugInformation());
    } finally {
      running = null;
    }
  }

  private void cancel() {
    Analysis analysis = running;
    if (analysis != null) {
      analysis.cancel();
    }
  }
}
