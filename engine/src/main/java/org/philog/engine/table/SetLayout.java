package org.philog.engine.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.philog.engine.store.RowStore;
import org.philog.engine.store.SetChanges;
import org.philog.engine.store.SetStore;
import org.philog.engine.store.ValueList;
import org.philog.engine.store.ValueSet;

/**
 * A set of one column's values for each key, so that a rule can move whole sets.
 *
 * <p>The store does not change during a round, but in a sweep on one thread. Each thread gathers
 * what is new in its own writer, and a commit merges them.
 */
final class SetLayout extends GroupedLayout {
  /**
   * A set is spelled out for a sample only if it has at most so many values for each one wanted.
   */
  private static final int SPELLED_FOR_A_SAMPLE = 16;

  private final List<SetWriter> writers = new ArrayList<>();
  private final @Nullable SetStore[] copies;

  /** By group. */
  private long[] setSizes = new long[8];

  /** Takes over the old, delta and pending rows of a table. */
  SetLayout(RowLayout from, int column) {
    super(from.rows().arity(), column);
    copies = new SetStore[arity];
    size = from.size();
    deltaSize = from.deltaSize();
    RowStore rows = from.rows();
    long[] row = new long[arity];
    for (int at = 0; at < size; at++) {
      rows.copyRow(at, row);
      take(row, at >= from.deltaStart());
    }
    SetWriter pending = writer(0);
    for (int at = (int) size; at < rows.size(); at++) {
      rows.copyRow(at, row);
      pending.addRow(row, 0);
    }
  }

  /** Takes over the old and delta rows of a table that has the sets of another column. */
  SetLayout(SetLayout from, int column) {
    super(from.arity, column);
    copies = new SetStore[arity];
    size = from.size;
    deltaSize = from.deltaSize;
    for (SetRows all = new SetRows(from.store); all.advance(); ) {
      take(all.row, from.isNew(all));
    }
  }

  private void take(long[] row, boolean inDelta) {
    int group = store.groupOfRow(row);
    store.sets()[group].add(row[store.column()]);
    makeRoomForSizes();
    setSizes[group]++;
    if (inDelta) {
      delta.add(group, row[store.column()], writer(0).pool);
    }
  }

  private boolean isNew(SetRows at) {
    return delta.has(at.group()) && delta.sets()[at.group()].contains(at.row[store.column()]);
  }

  /** The old and delta rows, stored whole. No row is pending. */
  RowLayout asRows() {
    RowLayout layout = new RowLayout(arity, null);
    for (SetRows all = new SetRows(store); all.advance(); ) {
      if (!isNew(all)) {
        layout.rows().append(all.row, 0);
      }
    }
    layout.commit(Team.SOLO, true);
    for (SetRows fresh = new SetRows(store, delta); fresh.advance(); ) {
      layout.rows().append(fresh.row, 0);
    }
    layout.commit(Team.SOLO, true);
    return layout;
  }

  private void makeRoomForSizes() {
    if (store.keys().size() > setSizes.length) {
      setSizes = Arrays.copyOf(setSizes, 2 * store.keys().size());
    }
  }

  SetWriter writer(int worker) {
    while (writers.size() <= worker) {
      writers.add(new SetWriter(store));
    }
    return writers.get(worker);
  }

  /** A row that two threads found counts twice. */
  long pendingRows() {
    long rows = 0;
    for (SetWriter writer : writers) {
      rows += writer.rows();
    }
    return rows;
  }

  @Override
  public SetStore sets(int column) {
    if (column == store.column()) {
      return store;
    }
    SetStore copy = copies[column];
    if (copy == null) {
      copy = new SetStore(arity, column);
      for (SetRows all = new SetRows(store); all.advance(); ) {
        copy.add(all.row);
      }
      copies[column] = copy;
    }
    return copy;
  }

  @Override
  public boolean hasSets(int column) {
    return column == store.column() || copies[column] != null;
  }

  @Override
  public BatchSink sink(boolean distinct) {
    SetWriter writer = writer(0);
    return new BatchSink() {
      @Override
      public void accept(long[] batch, int count, boolean shared) {
        for (int row = 0; row < count; row++) {
          writer.addRow(batch, row * arity);
        }
      }
    };
  }

  @Override
  public void commit(Team team, boolean deltaIsRead) {
    int reclaimed = 0;
    for (SetWriter writer : deltaIsRead ? writers : List.<SetWriter>of()) {
      reclaimed = writer.pool.reclaim(delta, reclaimed);
    }
    delta.clear();
    SetChanges changes = writer(0).exchange(delta);
    for (SetWriter writer : writers) {
      writer.announceIn(changes);
    }
    changes.sort();
    delta = changes;
    makeRoomForSizes();
    Merge merge = new Merge(!deltaIsRead);
    boolean isLarge =
        changes.count() > 2 * Merge.GROUPS_AT_A_TIME
            && changes.count()
                    * (Merge.WORDS_OF_A_SET
                        + (double) changes.sets()[changes.groups()[changes.count() / 2]].words())
                > Merge.WORDS_WORTH_SHARING;
    (isLarge ? team : Team.SOLO).run(merge);
    for (SetWriter writer : writers) {
      writer.changes().clear();
    }
    deltaSize = merge.added.get();
    size += deltaSize;
    extendRowCopy(true);
    for (SetStore copy : copies) {
      if (copy != null) {
        for (SetRows fresh = new SetRows(store, delta); fresh.advance(); ) {
          copy.add(fresh.row);
        }
      }
    }
  }

  /** Unites what each thread found for a key, and adds it to the store. Keys are independent. */
  private final class Merge implements Team.Job {
    static final int GROUPS_AT_A_TIME = 64;
    static final int WORDS_WORTH_SHARING = 50_000;

    /** Reaching a set costs as much as going through so many of its words. */
    static final int WORDS_OF_A_SET = 16;

    final AtomicLong added = new AtomicLong();
    private final AtomicInteger next = new AtomicInteger();

    /** Whether the store may take over a set of the delta, and need not copy it. */
    private final boolean takesOver;

    Merge(boolean takesOver) {
      this.takesOver = takesOver;
    }

    @Override
    public void work(int worker) {
      long values = 0;
      for (int first = next.getAndAdd(GROUPS_AT_A_TIME);
          first < delta.count();
          first = next.getAndAdd(GROUPS_AT_A_TIME)) {
        for (int at = first; at < Math.min(first + GROUPS_AT_A_TIME, delta.count()); at++) {
          values += merge(delta.groups()[at]);
        }
      }
      added.addAndGet(values);
    }

    private long merge(int group) {
      ValueSet fresh = delta.sets()[group];
      for (int at = 1; at < writers.size(); at++) {
        SetChanges others = writers.get(at).changes();
        if (others.has(group) && others.sets()[group] != fresh) {
          fresh.addAll(others.sets()[group]);
        }
      }
      if (takesOver && store.sets()[group].isEmpty()) {
        store.sets()[group] = fresh;
      } else {
        store.sets()[group].addAll(fresh);
      }
      long values = fresh.size();
      setSizes[group] += values;
      return values;
    }
  }

  @Override
  public void finish() {
    delta = new SetChanges();
    deltaSize = 0;
    writers.clear();
  }

  @Override
  public void sample(Gaps gaps, Consumer<long[]> action) {
    ValueList members = new ValueList();
    ValueSet taken = new ValueSet();
    long[] row = new long[arity];
    long next = gaps.next() - 1;
    for (int group = 0; group < store.keys().size(); group++) {
      long count = setSizes[group];
      if (next < count) {
        ValueSet set = store.sets()[group];
        boolean spelled = count <= SPELLED_FOR_A_SAMPLE || gaps.mean() <= SPELLED_FOR_A_SAMPLE;
        if (spelled) {
          members.load(set);
        }
        store.copyKey(group, row);
        taken.clear();
        for (; next < count; next += gaps.next()) {
          long value =
              spelled
                  ? members.values()[(int) next]
                  : set.near(((double) next + 0.5) / (double) count);
          // A row that came twice would pass for a large group in every column.
          if (!taken.contains(value)) {
            taken.add(value);
            row[store.column()] = value;
            action.accept(row);
          }
        }
      }
      next -= count;
    }
  }
}
