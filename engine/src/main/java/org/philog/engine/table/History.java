package org.philog.engine.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Relation;
import org.philog.engine.store.RowStore;
import org.philog.engine.store.SetChanges;
import org.philog.engine.store.SetStore;
import org.philog.engine.store.ValueSet;
import org.philog.engine.value.Values;

/**
 * When each row of a table became visible, on a clock that ticks once a round. A proof that only
 * goes back in time has no cycle.
 */
public final class History {
  /** The time of a row that has no record. */
  public static final long NEVER = Long.MAX_VALUE;

  /** The new sets of one round, by ascending group. */
  private record SetRound(long time, int[] groups, ValueSet[] sets) {}

  private final Table table;
  private final List<String> stratum;

  /** For a table that loses rows, all that it ever showed. */
  private final @Nullable Table everHeld;

  /** Rows in order of arrival. For an equivalence, the pairs that rules gave. */
  private RowStore rows;

  private long[] times = new long[8];
  private int[] ends = new int[8];
  private int rounds;
  private final List<SetRound> setRounds = new ArrayList<>();

  /** {@code stratum} names the relations that are derived together with the table. */
  public History(Table table, Collection<String> stratum, Values values) {
    this.stratum = List.copyOf(stratum);
    Relation relation = table.relation();
    this.table = table;
    this.everHeld =
        table.isMortal()
            ? new Table(
                Relation.plain(relation.name(), relation.columns(), relation.location()),
                false,
                values)
            : null;
    this.rows = new RowStore(table.arity());
    if (table.layout() instanceof EquivalenceLayout equivalence) {
      equivalence.logPairsTo(rows);
    }
  }

  public List<String> stratum() {
    return stratum;
  }

  /** Notes the table's delta, after any subsumption and before any sweep. */
  public void record(long time) {
    if (table.deltaSize() == 0) {
      return;
    }
    if (table.layout() instanceof SetLayout layout) {
      setRounds.add(copy(time, layout.delta));
    } else if (table.layout() instanceof RowLayout layout) {
      if (everHeld != null) {
        copyLiveDelta(layout, everHeld);
      }
      rows = everHeld == null ? layout.rows() : everHeld.rows();
      endRound(time);
    } else {
      endRound(time);
    }
  }

  private static SetRound copy(long time, SetChanges delta) {
    int[] groups = Arrays.copyOf(delta.groups(), delta.count());
    ValueSet[] sets = new ValueSet[groups.length];
    for (int at = 0; at < sets.length; at++) {
      sets[at] = new ValueSet();
      sets[at].addAll(delta.sets()[groups[at]]);
    }
    return new SetRound(time, groups, sets);
  }

  private static void copyLiveDelta(RowLayout layout, Table into) {
    long[] row = new long[into.arity()];
    for (int at = layout.dead().nextClearBit(layout.deltaStart());
        at < layout.size();
        at = layout.dead().nextClearBit(at + 1)) {
      layout.rows().copyRow(at, row);
      into.rows().add(row, 0);
    }
    into.commit();
  }

  private void endRound(long time) {
    if (rounds == times.length) {
      times = Arrays.copyOf(times, 2 * rounds);
      ends = Arrays.copyOf(ends, 2 * rounds);
    }
    times[rounds] = time;
    ends[rounds++] = rows.size();
  }

  /** The table that a proof may draw on: with the rows that were later removed. */
  public Table witnesses() {
    return everHeld == null ? table : everHeld;
  }

  /** When a row became visible. For an equivalence, when a rule first gave just that pair. */
  public long timeOf(long[] row) {
    rows.prepareLookup();
    int number = rows.find(row, 0);
    if (number >= 0 && rounds > 0 && number < ends[rounds - 1]) {
      return timeOfRow(number);
    }
    return setRounds.isEmpty() ? NEVER : timeInSets(row);
  }

  private long timeOfRow(int number) {
    int low = 0;
    int high = rounds - 1;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (ends[middle] > number) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return times[low];
  }

  private long timeInSets(long[] row) {
    SetStore store = table.sets(table.setColumn());
    int group = store.findGroupOfRow(row);
    for (SetRound round : setRounds) {
      int at = Arrays.binarySearch(round.groups, group);
      if (at >= 0 && round.sets[at].contains(row[store.column()])) {
        return round.time;
      }
    }
    return NEVER;
  }

  /** The earliest pairs that rules gave an equivalence which link two of its members. */
  public List<long[]> link(long from, long to) {
    return PairChain.find(rows, from, to);
  }
}
