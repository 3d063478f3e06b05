package org.philog.engine.eval;

import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.philog.engine.compile.StopSignal;
import org.philog.engine.table.History;
import org.philog.engine.table.Table;
import org.philog.engine.table.Team;
import org.philog.engine.value.Values;

/** What all the strata of one database share. */
final class Context {
  private static final long FIRST_USE = System.nanoTime();

  final Values values;
  final Options options;
  final Thresholds thresholds;
  final Team team;
  final Map<String, Table> tables = new ConcurrentHashMap<>();

  /** What each complete relation was derived from. */
  final Map<String, Definition> definitions = new ConcurrentHashMap<>();

  final StopSignal signal = new StopSignal();
  final Runnable checkLimits =
      new Runnable() {
        @Override
        public void run() {
          signal.check();
        }
      };
  final Profile profile = new Profile();
  volatile long startedAt = System.nanoTime();

  /** Of recursive and equivalence relations, once {@link #keepsHistory} is set. */
  final Map<String, History> histories = new ConcurrentHashMap<>();

  boolean keepsHistory;

  /** Counts rounds over all strata. Only a history reads it, and then one thread derives them. */
  long clock;

  /** The table that is being written. */
  volatile @Nullable Table writing;

  volatile long round;

  Context(Values values, Options options, Thresholds thresholds) {
    this.thresholds = thresholds;
    this.values = values;
    this.options = options;
    this.team = new Team(options.threads());
  }

  /**
   * When other threads may join work that starts now, if it runs alone as long as so many rules.
   */
  long shareAt(int rules) {
    return Math.max(
        System.nanoTime() + rules * thresholds.aloneNanos(), FIRST_USE + thresholds.warmUpNanos());
  }

  Table table(String relation) {
    return Objects.requireNonNull(tables.get(relation), relation);
  }

  String progress() {
    Table table = writing;
    return table == null
        ? "starting"
        : table.relation().name()
            + ": "
            + Math.max(table.size(), table.storedRows())
            + " rows"
            + (round > 0 ? ", round " + round : "");
  }
}
