package org.philog.spark;

import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Row;
import org.apache.spark.util.LongAccumulator;
import org.apache.spark.util.SerializableConfiguration;
import org.philog.analysis.Analyzer;

/**
 * What an executor does with a batch: it analyses one module after another, as Spark asks for rows.
 *
 * @param attempts how often Spark tries a task before it fails the job
 */
record BatchTask(
    Question question,
    PackedTables packing,
    Broadcast<SerializableConfiguration> hadoop,
    int attempts,
    LongAccumulator withoutDebugInformation)
    implements FlatMapFunction<List<ModuleFile>, Row> {
  /** Below this, a task's second attempt may be a speculative copy of a healthy first. */
  private static final int FEWEST_FAILURES = 2;

  private static final SharedHeap HEAP = new SharedHeap();

  @Override
  public Iterator<Row> call(List<ModuleFile> batch) {
    TaskContext task = TaskContext.get();
    int attempt = task.attemptNumber();
    // A module that takes down every executor that tries it must not take the job with it.
    if (isGivenUp(attempt)) {
      String cause = "its batch was given up after " + attempt + " attempts that did not finish";
      return batch.stream()
          .map(ModuleFile::name)
          .map(name -> packing.pack(name, Failure.at(name, Failure.Kind.LOST, cause)))
          .iterator();
    }
    Analyzer analyzer = Analyzers.of(question, task.cpus());
    return new FlatMapIterator<>(batch.iterator(), module -> rows(module, analyzer, task));
  }

  private boolean isGivenUp(int attempt) {
    return attempt >= Math.max(attempts - 1, FEWEST_FAILURES);
  }

  private Iterator<Row> rows(ModuleFile module, Analyzer analyzer, TaskContext task) {
    ModuleAttempt attempt = new ModuleAttempt(question, analyzer, packing, module);
    int next = task.attemptNumber() + 1;
    boolean mayRetry = next < attempts && !isGivenUp(next);
    Outcome outcome =
        HEAP.run(
            () -> attempt.run(hadoop.value().value(), task, mayRetry),
            each -> each instanceof Failure failure && failure.kind() == Failure.Kind.MEMORY);
    if (outcome instanceof Failure failure) {
      return Collections.singleton(packing.pack(module.name(), failure)).iterator();
    }
    Outcome.Answered answered = (Outcome.Answered) outcome;
    withoutDebugInformation.add(answered.missesDebugInformation() ? 1 : 0);
    List<TableValues> tables = answered.tables();
    return new FlatMapIterator<>(
        IntStream.range(0, tables.size()).iterator(),
        table ->
            IntStream.range(0, tables.get(table).size())
                .mapToObj(row -> packing.pack(table, tables.get(table).row(module.name(), row)))
                .iterator());
  }
}
