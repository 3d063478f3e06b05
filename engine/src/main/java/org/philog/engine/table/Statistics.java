package org.philog.engine.table;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.philog.engine.store.Hashing;

/**
 * Estimates from a random sample of a table, drawn again when the table has doubled.
 *
 * <p>A sample of about three times the root of the size holds enough pairs to show how often two
 * rows agree on some columns, and that is all a planner asks.
 */
public final class Statistics {
  private final Table table;
  private final Map<BitSet, Double> groupSizes = new HashMap<>();
  private long[] sample = new long[0];
  private int sampledRows;
  private long population = -1;

  Statistics(Table table) {
    this.table = table;
  }

  /** How many rows agree with a random row on these columns, itself included. */
  public double groupSize(BitSet columns) {
    if (columns.isEmpty()) {
      return Math.max(1, rows());
    }
    if (columns.cardinality() == table.arity()) {
      return 1;
    }
    refresh();
    Double known = groupSizes.get(columns);
    if (known == null) {
      known =
          sampledRows < 2
              ? 1
              : 1
                  + 2.0
                      * agreeingPairs(columns)
                      * (population - 1)
                      / sampledRows
                      / (sampledRows - 1);
      groupSizes.put((BitSet) columns.clone(), known);
    }
    return known;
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
    BitSet only = new BitSet();
    only.set(column);
    return Math.max(1, rows() / groupSize(only));
  }

  /** The distance between the least and the greatest sampled value of a column. */
  public double span(int column) {
    refresh();
    long least = Long.MAX_VALUE;
    long most = Long.MIN_VALUE;
    for (int row = 0; row < sampledRows; row++) {
      least = Math.min(least, sample[row * table.arity() + column]);
      most = Math.max(most, sample[row * table.arity() + column]);
    }
    return (double) most - (double) least;
  }

  private long rows() {
    return Math.max(table.size(), table.storedRows());
  }

  private void refresh() {
    long rows = rows();
    if (population >= 0 && rows < population + population / 2 + 1 && 2 * rows >= population) {
      return;
    }
    population = rows;
    sampledRows = 0;
    groupSizes.clear();
    table.layout().sample(3 / Math.sqrt((double) Math.max(1, rows)), new Collector());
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

  private long agreeingPairs(BitSet columns) {
    int[] chosen = Columns.toArray(columns);
    long[] hashes = new long[4 * sampledRows];
    int[] counts = new int[hashes.length];
    long[] key = new long[chosen.length];
    long pairs = 0;
    for (int row = 0; row < sampledRows; row++) {
      pairs += earlierMatches(row, chosen, key, hashes, counts);
    }
    return pairs;
  }

  private int earlierMatches(int row, int[] chosen, long[] key, long[] hashes, int[] counts) {
    for (int at = 0; at < chosen.length; at++) {
      key[at] = sample[row * table.arity() + chosen[at]];
    }
    long hash = Hashing.of(key, 0, key.length);
    int slot = Hashing.slot(hash, hashes.length);
    while (counts[slot] != 0 && hashes[slot] != hash) {
      slot = (slot + 1) % hashes.length;
    }
    hashes[slot] = hash;
    return counts[slot]++;
  }
}
