package org.philog.engine.eval;

import java.util.Collection;
import java.util.List;
import org.philog.engine.core.Program;
import org.philog.engine.value.Values;

/** The relations derived so far, by name. One thread uses a database at a time. */
@SuppressWarnings("DoNotCallSuggester")
public final class Database {
  private final Values values;

  public Database(Values values, Options options) {
    this.values = values;
  }

  public Values values() {
    return values;
  }

  /**
   * Completes the wanted relations and what they depend on, and nothing else. Relations that an
   * earlier call completed are kept, so a later program may build on them.
   *
   * @throws EvaluationException if a functor fails, a limit is reached or sources form a cycle
   */
  public void derive(
      Program program, List<? extends RowSource> sources, Collection<String> wanted) {
    throw new UnsupportedOperationException();
  }

  /** The rows of a complete relation. */
  public Rows rows(String relation) {
    throw new UnsupportedOperationException();
  }

  /** Drops relations, so that the next call of {@link #derive} may define them anew. */
  public void forget(Collection<String> relations) {
    throw new UnsupportedOperationException();
  }

  /** Time, rows and plans by rule, as text. Empty unless the options ask for a profile. */
  public String profile() {
    throw new UnsupportedOperationException();
  }

  /** What is running now, in a few words. Any thread may ask. */
  public String progress() {
    throw new UnsupportedOperationException();
  }

  /** Makes the running call of {@link #derive} fail soon. Any thread may call it. */
  public void cancel() {
    throw new UnsupportedOperationException();
  }
}
