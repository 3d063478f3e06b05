package org.philog.engine.compile;

import org.jspecify.annotations.Nullable;
import org.philog.engine.plan.Step;
import org.philog.engine.store.RowStore;
import org.philog.engine.table.Access;
import org.philog.engine.table.View;

/** Interprets a {@link Step.Read}, as the code of a {@link ReadWriter} would run it. */
final class ReadNode extends Node {
  /** The slots that the step reads, in the order of its terms, and -1 for a missing limit. */
  record Operands(int[] key, int low, int high, int[] expected) {}

  private final Interpreter kernel;
  private final Frame frame;
  private final View view;
  private final Access.Method method;
  private final int[] keySlots;
  private final long[] key;
  private final int low;
  private final int high;
  private final boolean descending;
  private final boolean shared;
  private final boolean byGroups;
  private final boolean mayBeTooNew;
  private final boolean mortal;
  private final int width;
  private final int[] expectedSlots;
  private final int[] expectedPlaces;
  private final int[] outputSlots;
  private final int[] outputPlaces;
  private final int set;
  private final int counter;

  ReadNode(
      Step.Read step,
      Operands operands,
      View view,
      boolean shared,
      int counter,
      Interpreter kernel) {
    Access access = step.access();
    this.kernel = kernel;
    this.frame = kernel.frame;
    this.view = view;
    this.shared = shared;
    this.counter = counter;
    method = access.method();
    keySlots = operands.key;
    key = new long[keySlots.length];
    low = operands.low;
    high = operands.high;
    descending = step.window().descending();
    byGroups = view.readsDeltaSets();
    mayBeTooNew = access.mayMeetNewerRows();
    mortal = access.table().isMortal();
    width = access.width();
    expectedSlots = operands.expected;
    expectedPlaces = new int[expectedSlots.length];
    for (int at = 0; at < expectedPlaces.length; at++) {
      expectedPlaces[at] = access.place(step.expected().get(at).column());
    }
    outputSlots = new int[step.outputs().size()];
    outputPlaces = new int[outputSlots.length];
    for (int at = 0; at < outputSlots.length; at++) {
      outputSlots[at] = frame.slot(step.outputs().get(at).name());
      outputPlaces[at] = access.place(step.outputs().get(at).column());
    }
    set = step.set() == null ? -1 : frame.slot(step.set());
  }

  @Override
  boolean run() {
    kernel.counts[counter]++;
    boolean single = keySlots.length == 1;
    if (method == Access.Method.FIND) {
      int row =
          single
              ? view.keys.find(frame.values[keySlots[0]])
              : key.length == 0 ? view.to - 1 : view.keys.find(frame.gather(keySlots, key), 0);
      return row >= 0 && bind(row) && next.run();
    } else if (method == Access.Method.SCAN) {
      return loop(view.from, view.to, byGroups ? view.groups : null);
    }
    long run =
        single
            ? view.index.run(frame.values[keySlots[0]])
            : view.index.run(frame.gather(keySlots, key));
    int from = (int) (run >>> 32);
    int to = (int) run;
    from = low < 0 ? from : view.index.firstAtLeast(from, to, frame.values[low]);
    to = high < 0 ? to : view.index.firstAbove(from, to, frame.values[high]);
    return from < to && loop(from, to, view.rows);
  }

  private boolean loop(int from, int to, int @Nullable [] rows) {
    int first = shared ? Kernel.shareStart(from, to, kernel.share, kernel.shares) : from;
    int end = shared ? Kernel.shareStart(from, to, kernel.share + 1, kernel.shares) : to;
    for (int at = first; at < end; at++) {
      int position = descending ? end - 1 - (at - first) : at;
      if (bind(rows == null ? position : rows[position]) && next.run()) {
        return true;
      }
    }
    return false;
  }

  private boolean bind(int row) {
    if ((mayBeTooNew && row >= view.to) || (mortal && view.dead.get(row))) {
      return false;
    }
    long[] values = frame.values;
    if (expectedSlots.length + outputSlots.length > 0) {
      long[] page = view.pages[row >>> RowStore.PAGE_BITS];
      int start = (row & RowStore.PAGE_MASK) * width;
      for (int at = 0; at < expectedSlots.length; at++) {
        if (page[start + expectedPlaces[at]] != values[expectedSlots[at]]) {
          return false;
        }
      }
      for (int at = 0; at < outputSlots.length; at++) {
        values[outputSlots[at]] = page[start + outputPlaces[at]];
      }
    }
    if (set >= 0) {
      frame.sets[set] = view.sets[row];
    }
    kernel.count(counter + 1);
    return true;
  }
}
