package org.philog.engine.table;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.philog.engine.store.RowStore;
import org.philog.engine.store.SetStore;
import org.philog.engine.store.SharedRows;
import org.philog.engine.store.ValueList;
import org.philog.engine.store.ValueSet;

/** Whole rows in order of arrival, so that old, delta and pending rows are three ranges. */
final class RowLayout implements Layout {
  private static final int LOOKUP_KEPT_UP_TO = 1 << 21;

  private final int arity;
  private final @Nullable Admission admission;
  private final @Nullable SetStore[] setCopies;
  private final int[] copiedRows;
  private final BitSet dead = new BitSet();
  private final ValueSet condemned = new ValueSet();
  private final ValueList condemnedList = new ValueList();
  private RowStore rows;
  private @Nullable SharedRows sharedRows;
  private int deadCount;
  private int deltaStart;
  private int visible;
  private long offers;

  RowLayout(int arity, @Nullable Admission admission) {
    this.arity = arity;
    this.admission = admission;
    this.rows = new RowStore(arity);
    this.setCopies = new SetStore[arity];
    this.copiedRows = new int[arity];
  }

  @Override
  public long size() {
    return visible;
  }

  @Override
  public long deltaSize() {
    return visible - (long) deltaStart;
  }

  @Override
  public int setColumn() {
    return -1;
  }

  @Override
  public RowStore rows() {
    return rows;
  }

  boolean hasAdmission() {
    return admission != null;
  }

  int deltaStart() {
    return deltaStart;
  }

  long offers() {
    return offers;
  }

  BitSet dead() {
    return dead;
  }

  int deadCount() {
    return deadCount;
  }

  @Override
  public SetStore sets(int column) {
    SetStore copy = setCopies[column];
    if (copy == null) {
      copy = new SetStore(arity, column);
      copy.fill(rows, visible);
      setCopies[column] = copy;
      copiedRows[column] = visible;
    }
    long[] row = new long[arity];
    for (int at = copiedRows[column]; at < visible; at++) {
      rows.copyRow(at, row);
      copy.add(row);
    }
    copiedRows[column] = visible;
    return copy;
  }

  @Override
  public boolean hasSets(int column) {
    return setCopies[column] != null;
  }

  @Override
  public BatchSink sink(boolean distinct) {
    return new Sink(distinct);
  }

  private final class Sink implements BatchSink {
    private final boolean distinct;
    private int[] numbers = new int[0];

    Sink(boolean distinct) {
      this.distinct = distinct;
    }

    @Override
    public void accept(long[] batch, int count, boolean shared) {
      if (shared && !distinct && admission == null) {
        numbers = numbers.length < count ? new int[count] : numbers;
        sharedRows(count).internAll(batch, count, numbers);
        return;
      }
      synchronized (RowLayout.this) {
        offers += count;
        if (admission != null) {
          admission.offer(batch, count, RowLayout.this);
        } else if (distinct) {
          rows.appendAll(batch, count);
        } else {
          rows.addAll(batch, count);
        }
      }
    }
  }

  private synchronized SharedRows sharedRows(int offered) {
    offers += offered;
    if (sharedRows == null) {
      sharedRows = new SharedRows(rows);
    }
    return sharedRows;
  }

  @Override
  public void commit(Team team, boolean deltaIsRead) {
    if (!condemned.isEmpty()) {
      removeCondemned();
    }
    sharedRows = null;
    deltaStart = visible;
    visible = rows.size();
  }

  void remove(int row) {
    if (!dead.get(row)) {
      dead.set(row);
      deadCount++;
    }
  }

  void condemn(long[] batch, int count) {
    rows.prepareLookup();
    for (int row = 0; row < count; row++) {
      condemned.add(rows.find(batch, row * arity));
    }
  }

  void condemn(int row) {
    condemned.add(row);
  }

  void removeCondemned() {
    int count = condemnedList.load(condemned);
    for (int at = 0; at < count; at++) {
      dead.set((int) condemnedList.values()[at]);
    }
    deadCount += count;
    condemned.clear();
  }

  /** Moves the live rows together, in place. No row is pending. */
  void sweep() {
    RowStore live = rows.emptied();
    long[] row = new long[arity];
    int[] newNumbers = new int[visible];
    Arrays.fill(newNumbers, -1);
    int oldRows = 0;
    for (int at = dead.nextClearBit(0); at < visible; at = dead.nextClearBit(at + 1)) {
      rows.copyRow(at, row);
      newNumbers[at] = live.append(row, 0);
      oldRows += at < deltaStart ? 1 : 0;
    }
    if (admission != null) {
      admission.renumber(newNumbers);
    }
    rows = live;
    deltaStart = oldRows;
    visible = live.size();
    dead.clear();
    deadCount = 0;
  }

  @Override
  public void finish() {
    deltaStart = visible;
    if (visible > LOOKUP_KEPT_UP_TO) {
      rows.releaseLookup();
    }
  }

  @Override
  public void forEach(Consumer<long[]> action) {
    long[] row = new long[arity];
    for (int at = 0; at < visible; at++) {
      rows.copyRow(at, row);
      action.accept(row);
    }
  }

  /** Pending rows are sampled too, since a layout may be chosen in the middle of a round. */
  @Override
  public synchronized void sample(Gaps gaps, Consumer<long[]> action) {
    long[] row = new long[arity];
    for (long at = gaps.next() - 1; at < rows.size(); at += gaps.next()) {
      rows.copyRow((int) at, row);
      action.accept(row);
    }
  }

  @Override
  public void collectDelta(int column, ValueSet into) {
    for (int row = deltaStart; row < visible; row++) {
      into.add(rows.get(row, column));
    }
  }
}
