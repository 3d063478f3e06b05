package org.philog.engine.eval;

import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Location;
import org.philog.engine.core.Program;
import org.philog.engine.core.Term;
import org.philog.engine.table.History;
import org.philog.engine.table.Table;
import org.philog.engine.value.Values;

/** The relations derived so far, by name. One thread uses a database at a time. */
public final class Database {
  private final Context context;

  public Database(Values values, Options options) {
    this(values, options, Thresholds.MEASURED);
  }

  Database(Values values, Options options, Thresholds thresholds) {
    context = new Context(values, options, thresholds);
  }

  public Options options() {
    return context.options;
  }

  public Values values() {
    return context.values;
  }

  /**
   * Completes the wanted relations and what they depend on, and nothing else. Relations that an
   * earlier call completed are kept, so a later program may build on them.
   *
   * @throws EvaluationException if a functor fails, a limit is reached or sources form a cycle
   */
  public void derive(
      Program program, List<? extends RowSource> sources, Collection<String> wanted) {
    List<Stratum> strata = new Stratifier(program, sources, context.tables.keySet()).order(wanted);
    Watchdog watchdog = Watchdog.start(context);
    try {
      new Schedule(strata, context, this).run();
    } finally {
      watchdog.stop();
      context.signal.reset();
    }
  }

  public boolean isComplete(String relation) {
    Table table = context.tables.get(relation);
    return table != null && table.isFinished();
  }

  /** The rows of a complete relation. */
  public Rows rows(String relation) {
    Table table = context.tables.get(relation);
    if (table == null || !table.isFinished()) {
      throw new IllegalStateException(relation + " is not derived");
    }
    return new Rows() {
      @Override
      public long size() {
        return table.size();
      }

      @Override
      public void forEach(Consumer<long[]> action) {
        table.forEach(action);
      }
    };
  }

  /** Drops relations, so that the next call of {@link #derive} may define them anew. */
  public void forget(Collection<String> relations) {
    for (String relation : relations) {
      context.tables.remove(relation);
      context.histories.remove(relation);
      context.definitions.remove(relation);
    }
  }

  /** Drops the relations that a program defines otherwise, and all that were derived from them. */
  public void forgetChangedIn(Program program) {
    forget(Staleness.find(context.definitions, program));
  }

  /** Records, for what is derived from now on, the order of rows that an explanation needs. */
  public void keepHistory() {
    context.keepsHistory = true;
  }

  /** The relations that were derived together with one that has a history; otherwise none. */
  public List<String> stratumOf(String relation) {
    History history = history(relation);
    return history == null ? List.of() : history.stratum();
  }

  /** Null for a relation whose rows need no order, or that was derived with no history kept. */
  public @Nullable History history(String relation) {
    return context.histories.get(relation);
  }

  /**
   * Prepares a body over complete relations for repeated questions.
   *
   * @param hindsight the relations whose atoms may also match rows that were later removed
   */
  public Inquiry inquiry(
      List<Term> inputs,
      List<Literal> body,
      List<Term> outputs,
      List<String> hindsight,
      Location location) {
    return new Inquiry(context, inputs, body, outputs, hindsight, location);
  }

  /** Makes the time limit count from an earlier value of {@link System#nanoTime}. */
  public void countTimeFrom(long nanos) {
    context.startedAt = nanos;
  }

  /** Begins a new question: the time limit counts from now, and an earlier cancellation is void. */
  public void restart() {
    context.startedAt = System.nanoTime();
    context.signal.reset();
  }

  /** Time, rows and plans by rule, as text. Empty unless the options ask for a profile. */
  public String profile() {
    return context.profile.report();
  }

  /** What is running now, in a few words. Any thread may ask. */
  public String progress() {
    return context.progress();
  }

  /** Makes the running call of {@link #derive} fail soon. Any thread may call it. */
  public void cancel() {
    context.signal.raise("cancelled");
  }

  /**
   * Ends a source's work if the run was cancelled or has reached a limit. A source that computes
   * for long between rows calls it now and then.
   */
  public void checkLimits() {
    context.signal.check();
  }
}
