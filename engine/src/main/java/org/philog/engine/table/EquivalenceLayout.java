package org.philog.engine.table;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.philog.engine.store.RowStore;
import org.philog.engine.store.SetChanges;
import org.philog.engine.store.SetStore;
import org.philog.engine.store.ValueList;
import org.philog.engine.store.ValueSet;

/**
 * An {@code eqrel}. All members of a class share one set, so space is linear in the members.
 *
 * <p>The smaller of two classes moves into the larger. The delta gives a member that moved its
 * whole class, which repeats a pair only as often as its class doubles, and gives the others what
 * moved in.
 */
final class EquivalenceLayout extends GroupedLayout {
  /** A class that grew in this round. */
  private static final class Growth {
    final ValueSet arrivals = new ValueSet();
    long size;
  }

  private final ValueList members = new ValueList();
  private final long[] key = new long[1];
  private @Nullable RowStore log;
  private final SpanningPairs offered = new SpanningPairs();
  private IdentityHashMap<ValueSet, Growth> grown = new IdentityHashMap<>();
  private final List<ValueSet> grownInOrder = new ArrayList<>();

  EquivalenceLayout() {
    super(2, 1);
  }

  /** Keeps the pairs that join two classes or name one member, in order. */
  void logPairsTo(RowStore pairs) {
    log = pairs;
  }

  /** By symmetry, one store serves both columns. */
  @Override
  public SetStore sets(int column) {
    return store;
  }

  @Override
  public boolean hasSets(int column) {
    return true;
  }

  @Override
  public BatchSink sink(boolean distinct) {
    return offered;
  }

  @Override
  public void commit() {
    delta.clear();
    deltaSize = 0;
    if (offered.isEmpty()) {
      return;
    }
    RowStore pending = offered.take();
    for (int row = 0; row < pending.size(); row++) {
      int left = groupOf(pending.get(row, 0));
      int right = groupOf(pending.get(row, 1));
      if (log != null && (store.sets()[left] != store.sets()[right] || left == right)) {
        log.add(new long[] {pending.get(row, 0), pending.get(row, 1)}, 0);
      }
      unite(store.sets()[left], store.sets()[right]);
    }
    for (ValueSet each : grownInOrder) {
      Growth growth = grown.get(each);
      if (growth != null && !growth.arrivals.isEmpty()) {
        announce(each, growth);
      }
    }
    grown = new IdentityHashMap<>();
    grownInOrder.clear();
    extendRowCopy();
  }

  private int groupOf(long value) {
    key[0] = value;
    int group = store.group(key);
    ValueSet own = store.sets()[group];
    if (own.isEmpty()) {
      own.add(value);
      growthOf(own).arrivals.add(value);
      size++;
    }
    return group;
  }

  private Growth growthOf(ValueSet set) {
    Growth growth = grown.get(set);
    if (growth == null) {
      growth = new Growth();
      growth.size = set.size();
      grown.put(set, growth);
      grownInOrder.add(set);
    }
    return growth;
  }

  private void unite(ValueSet left, ValueSet right) {
    if (left == right) {
      return;
    }
    boolean leftStays = growthOf(left).size >= growthOf(right).size;
    ValueSet staying = leftStays ? left : right;
    ValueSet moving = leftStays ? right : left;
    int count = members.load(moving);
    for (int at = 0; at < count; at++) {
      store.sets()[store.keys().find(members.values()[at])] = staying;
    }
    Growth growth = growthOf(staying);
    staying.addAll(moving);
    growth.arrivals.addAll(moving);
    size += 2 * growth.size * count;
    growth.size += count;
    grown.remove(moving);
  }

  private void announce(ValueSet set, Growth growth) {
    long arrivals = growth.arrivals.size();
    int count = members.load(set);
    for (int at = 0; at < count; at++) {
      long member = members.values()[at];
      boolean arrived = growth.arrivals.contains(member);
      delta.put(store.keys().find(member), arrived ? set : growth.arrivals);
      deltaSize += arrived ? count : arrivals;
    }
  }

  @Override
  public void finish() {
    delta = new SetChanges();
    deltaSize = 0;
  }

  /** Spells out each class once, when it meets the member that stands for it. */
  @Override
  public void sample(Gaps gaps, Consumer<long[]> action) {
    long[] pair = new long[2];
    long next = gaps.next() - 1;
    for (int group = 0; group < store.keys().size(); group++) {
      ValueSet set = store.sets()[group];
      if (set.any() == store.keys().get(group, 0)) {
        long count = members.load(set);
        for (; next < count * count; next += gaps.next()) {
          pair[0] = members.values()[(int) (next / count)];
          pair[1] = members.values()[(int) (next % count)];
          action.accept(pair);
        }
        next -= count * count;
      }
    }
  }
}
