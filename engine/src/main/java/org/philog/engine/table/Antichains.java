package org.philog.engine.table;

import java.util.Arrays;
import org.philog.engine.store.RowStore;

/**
 * Keeps, for each key, only the rows that no other dominates. A worse row is never stored. A better
 * one takes the place of a pending row that it beats, and a visible row that it beats stays until
 * the round ends.
 */
final class Antichains implements Admission {
  private final int arity;
  private final Dominance dominance;
  private final RowStore keys;
  private final long[] keyBatch;
  private final int[] keyNumbers = new int[RowWriter.BATCH_ROWS];
  private final int[] ways;

  /** For each key, its first row plus one; for each row, the next of its key plus one. */
  private int[] firstOfKey = new int[8];

  private int[] nextOfRow = new int[8];

  /** Takes what is loaded only to warm the cache. */
  long touched;

  Antichains(int arity, Dominance dominance) {
    this.arity = arity;
    this.dominance = dominance;
    this.keys = new RowStore(dominance.keyColumns.length);
    this.keyBatch = new long[RowWriter.BATCH_ROWS * keys.arity()];
    this.ways = new int[arity];
  }

  @Override
  public void offer(long[] batch, int count, RowLayout into) {
    int[] keyColumns = dominance.keyColumns;
    for (int at = 0; at < keyColumns.length; at++) {
      for (int row = 0; row < count; row++) {
        keyBatch[row * keyColumns.length + at] = batch[row * arity + keyColumns[at]];
      }
    }
    keys.internAll(keyBatch, count, keyNumbers);
    if (keys.size() > firstOfKey.length) {
      firstOfKey = Arrays.copyOf(firstOfKey, 2 * keys.size());
    }
    prefetch(count, into.rows());
    for (int row = 0; row < count; row++) {
      offer(batch, row * arity, keyNumbers[row], into);
    }
  }

  /** Loads in a short loop overlap, so a batch waits for memory about once. */
  private void prefetch(int count, RowStore rows) {
    long sum = 0;
    for (int at = 0; at < count; at++) {
      sum += firstOfKey[keyNumbers[at]];
    }
    for (int at = 0; at < count; at++) {
      int row = firstOfKey[keyNumbers[at]] - 1;
      sum += row < 0 ? 0 : nextOfRow[row] + rows.get(row, 0);
    }
    touched = sum;
  }

  private void offer(long[] batch, int from, int key, RowLayout into) {
    RowStore rows = into.rows();
    long[][] pages = rows.pages();
    boolean stored = false;
    int previous = -1;
    for (int row = firstOfKey[key] - 1; row >= 0; row = nextOfRow[row] - 1) {
      Dominance.Outcome outcome =
          dominance.compare(
              pages[row >>> RowStore.PAGE_BITS],
              (row & RowStore.PAGE_MASK) * arity,
              batch,
              from,
              ways);
      if (outcome == Dominance.Outcome.LEFT_WINS && !stored) {
        return;
      } else if (outcome != Dominance.Outcome.RIGHT_WINS) {
        previous = row;
      } else if (!stored && row >= into.size() && rows.replace(row, batch, from)) {
        stored = true;
        previous = row;
      } else {
        into.condemn(row);
        link(key, previous, nextOfRow[row]);
      }
    }
    if (!stored) {
      int row = rows.addNew(batch, from);
      if (row >= nextOfRow.length) {
        nextOfRow = Arrays.copyOf(nextOfRow, 2 * row);
      }
      nextOfRow[row] = firstOfKey[key];
      firstOfKey[key] = row + 1;
    }
  }

  private void link(int key, int previous, int next) {
    if (previous < 0) {
      firstOfKey[key] = next;
    } else {
      nextOfRow[previous] = next;
    }
  }

  /** Rows keep their order, so no link is overwritten before it is read. */
  @Override
  public void renumber(int[] newNumbers) {
    for (int key = 0; key < keys.size(); key++) {
      firstOfKey[key] = newNumbers[firstOfKey[key] - 1] + 1;
    }
    for (int row = 0; row < newNumbers.length; row++) {
      if (newNumbers[row] >= 0) {
        nextOfRow[newNumbers[row]] = nextOfRow[row] == 0 ? 0 : newNumbers[nextOfRow[row] - 1] + 1;
      }
    }
  }
}
