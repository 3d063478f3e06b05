package org.philog.engine.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.philog.engine.store.Hashing;
import org.philog.engine.store.RowStore;

/**
 * Estimates from a random sample of a table, drawn again as the table grows.
 *
 * <p>A sample of about three times the root of the size holds enough pairs to show how often two
 * rows agree on some columns, within one table or between two. It also holds every heavy key, so a
 * join is judged by the keys that it will ask for, and not by the mean of all.
 *
 * <p>Several threads may ask.
 */
public final class Statistics {
  private static final int MOST_SAMPLED = 1 << 13;

  private static final int SETTLED_FROM = 100_000;

  private final Table table;
  private final List<KeySample> keySamples = new ArrayList<>(2);
  private long[] sample = new long[0];
  private int sampledRows;
  private long population = -1;

  Statistics(Table table) {
    this.table = table;
  }

  /** How many rows agree with a random row on these columns, itself included. */
  public double groupSize(BitSet columns) {
    return groupSize(Columns.toArray(columns));
  }

  private synchronized double groupSize(int[] columns) {
    if (columns.length == 0) {
      return Math.max(1, rows());
    }
    if (columns.length == table.arity()) {
      return 1;
    }
    long pairs = keySample(columns).pairs;
    return pairs == 0 ? 1 : 1 + 2.0 * pairs * (population - 1) / sampledRows / (sampledRows - 1);
  }

  /** The size of a random row's set, were this column stored as sets. */
  public double setSize(int column) {
    BitSet others = new BitSet();
    others.set(0, table.arity());
    others.clear(column);
    return groupSize(others);
  }

  /** About how many values a column holds. Skew makes it too low. */
  public double distinctValues(int column) {
    return Math.max(1, rows() / groupSize(new int[] {column}));
  }

  /** How many rows hold these values in these columns. */
  public synchronized double rowsWith(int[] columns, long[] values) {
    long found = keySample(columns).count(values);
    return blend(found, sampledRows / (double) Math.max(1, population), groupSize(columns));
  }

  /**
   * How many rows hold, in {@code columns}, what a random row of another table holds in {@code
   * theirs}.
   *
   * @param guess the answer to give where the samples are too small to say
   */
  public double rowsFor(int[] columns, Statistics other, int[] theirs, double guess) {
    if (other == this && Arrays.equals(columns, theirs)) {
      return groupSize(columns);
    }
    long found = keySample(columns).matches(other.keySample(theirs));
    // One sample pairs each row with itself, which two independent ones would seldom do.
    found -= other == this ? rowsThatAgree(columns, theirs) : 0;
    return blend(
        found, other.sampledRows * (sampledRows / (double) Math.max(1, population)), guess);
  }

  /**
   * The mean of a Poisson rate under a gamma prior, in which the guess weighs as much as one match.
   *
   * @param exposure how many matches a rate of 1 would have shown
   */
  private static double blend(long found, double exposure, double guess) {
    return (found + 1.0) / (exposure + 1 / guess);
  }

  private synchronized int rowsThatAgree(int[] columns, int[] others) {
    int agreeing = 0;
    for (int start = 0; start < sampledRows * table.arity(); start += table.arity()) {
      int at = 0;
      while (at < columns.length && sample[start + columns[at]] == sample[start + others[at]]) {
        at++;
      }
      agreeing += at == columns.length ? 1 : 0;
    }
    return agreeing;
  }

  /** The distance between the least and the greatest sampled value of a column. */
  public synchronized double span(int column) {
    refresh();
    long least = Long.MAX_VALUE;
    long most = Long.MIN_VALUE;
    for (int row = 0; row < sampledRows; row++) {
      least = Math.min(least, sample[row * table.arity() + column]);
      most = Math.max(most, sample[row * table.arity() + column]);
    }
    return (double) most - (double) least;
  }

  /** Whether the sample shows only one value in a column. */
  public boolean isConstant(int column) {
    return keySample(new int[] {column}).keys == 1;
  }

  private long rows() {
    return Math.max(table.size(), table.storedRows());
  }

  private synchronized KeySample keySample(int[] columns) {
    refresh();
    for (int at = 0; at < keySamples.size(); at++) {
      if (Arrays.equals(keySamples.get(at).columns, columns)) {
        return keySamples.get(at);
      }
    }
    KeySample keys = new KeySample(sample, sampledRows, table.arity(), columns);
    keySamples.add(keys);
    return keys;
  }

  private void refresh() {
    long rows = rows();
    // A large table that grows has mostly found its shape, and costs more to sample.
    long stale =
        population < SETTLED_FROM || table.isFinished()
            ? population + population / 2 + 1
            : 4 * population;
    if (population >= 0 && rows < stale && 2 * rows >= population) {
      return;
    }
    population = rows;
    sampledRows = 0;
    keySamples.clear();
    double rate = Math.min(3 * Math.sqrt((double) rows), MOST_SAMPLED) / Math.max(1, rows);
    // Tables that were filled in step must not be sampled in step.
    table.layout().sample(new Gaps(rate, table.relation().name().hashCode()), new Collector());
  }

  private final class Collector implements Consumer<long[]> {
    @Override
    public void accept(long[] row) {
      int at = sampledRows++ * row.length;
      if (at + row.length > sample.length) {
        sample = Arrays.copyOf(sample, 2 * at + 64 * row.length);
      }
      System.arraycopy(row, 0, sample, at, row.length);
    }
  }

  /**
   * How many values a key has on average, were this column stored as sets. A few large sets make
   * {@link #setSize} large though most have one value, and no sample of rows shows that. So it
   * takes a pass over the table, and counts the keys whose hash has some bits.
   */
  public double meanSetSize(int column) {
    if (table.setColumn() == column) {
      return (double) table.size() / Math.max(1, table.keys());
    }
    KeyCounter counter = new KeyCounter(column, Long.highestOneBit(1 + rows() / MOST_SAMPLED) - 1);
    if (table.layout() instanceof RowLayout layout) {
      long[] row = new long[table.arity()];
      for (int at = 0; at < layout.rows().size(); at++) {
        layout.rows().copyRow(at, row);
        counter.accept(row);
      }
    } else {
      table.forEach(counter);
    }
    return (double) rows() / (double) Math.max(1, counter.hashes.size() * (counter.mask + 1));
  }

  private static final class KeyCounter implements Consumer<long[]> {
    final RowStore hashes = new RowStore(1);
    final long mask;
    private final int ignored;

    KeyCounter(int ignored, long mask) {
      this.ignored = ignored;
      this.mask = mask;
    }

    @Override
    public void accept(long[] row) {
      row[ignored] = 1;
      row[0] = Hashing.of(row, 0, row.length);
      if (((row[0] >>> 32) & mask) == 0) {
        hashes.add(row, 0);
      }
    }
  }
}
