package org.philog.engine.table;

import java.util.ArrayList;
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
  private static final class EquivalenceClass {
    final ValueSet members = new ValueSet();

    /** 0 once it has moved into another. */
    long size;

    /** What moved in during this commit. */
    @Nullable ValueSet arrivals;
  }

  private final SpanningPairs offered = new SpanningPairs();
  private final ValueList members = new ValueList();
  private final long[] key = new long[1];

  /** By group. */
  private final List<EquivalenceClass> classes = new ArrayList<>();

  private final List<EquivalenceClass> grown = new ArrayList<>();
  private @Nullable RowStore log;
  private boolean notesArrivals;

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
  public void commit(Team team, boolean deltaIsRead) {
    delta.clear();
    deltaSize = 0;
    if (offered.isEmpty()) {
      return;
    }
    notesArrivals = deltaIsRead;
    long before = size;
    RowStore pairs = offered.take();
    for (int row = 0; row < pairs.size(); row++) {
      join(pairs.get(row, 0), pairs.get(row, 1));
    }
    for (EquivalenceClass each : grown) {
      if (each.size > 0) {
        announce(each);
      }
      each.arrivals = null;
    }
    grown.clear();
    deltaSize = deltaIsRead ? deltaSize : size - before;
    extendRowCopy(false);
  }

  private void join(long left, long right) {
    EquivalenceClass ofLeft = classOf(left);
    EquivalenceClass ofRight = classOf(right);
    if (log != null && (ofLeft == null || ofLeft != ofRight || left == right)) {
      log.add(new long[] {left, right}, 0);
    }
    if (ofLeft == null) {
      ofLeft = ofRight == null ? new EquivalenceClass() : ofRight;
      admit(left, ofLeft);
    }
    if (ofRight != null) {
      unite(ofLeft, ofRight);
    } else if (left != right) {
      admit(right, ofLeft);
    }
  }

  private @Nullable EquivalenceClass classOf(long member) {
    int group = store.keys().find(member);
    return group < 0 ? null : classes.get(group);
  }

  private void admit(long member, EquivalenceClass into) {
    key[0] = member;
    store.addGroup(key, into.members);
    classes.add(into);
    into.members.add(member);
    if (notesArrivals) {
      arrivals(into).add(member);
    }
    size += 2 * into.size++ + 1;
  }

  private ValueSet arrivals(EquivalenceClass growing) {
    ValueSet arrivals = growing.arrivals;
    if (arrivals == null) {
      arrivals = new ValueSet();
      growing.arrivals = arrivals;
      grown.add(growing);
    }
    return arrivals;
  }

  private void unite(EquivalenceClass left, EquivalenceClass right) {
    if (left == right) {
      return;
    }
    EquivalenceClass staying = left.size >= right.size ? left : right;
    EquivalenceClass moving = staying == left ? right : left;
    int count = members.load(moving.members);
    for (int at = 0; at < count; at++) {
      int group = store.keys().find(members.values()[at]);
      store.sets()[group] = staying.members;
      classes.set(group, staying);
    }
    staying.members.addAll(moving.members);
    if (notesArrivals) {
      arrivals(staying).addAll(moving.members);
    }
    size += 2 * staying.size * count;
    staying.size += count;
    moving.size = 0;
  }

  private void announce(EquivalenceClass each) {
    ValueSet arrivals = arrivals(each);
    long arrived = arrivals.size();
    int count = members.load(each.members);
    for (int at = 0; at < count; at++) {
      long member = members.values()[at];
      boolean isNew = arrived == count || arrivals.contains(member);
      delta.put(store.keys().find(member), isNew ? each.members : arrivals);
    }
    deltaSize += arrived * (2L * count - arrived);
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
