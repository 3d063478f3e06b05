package org.philog.analysis.scev.counts;

import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.expr.NoWrap;
import org.philog.analysis.scev.expr.Recurrence;
import org.philog.analysis.scev.flow.Loop;
import org.philog.analysis.scev.ranges.Context;
import org.philog.ir.Value;

/**
 * What may be assumed while counting one comparison of a loop.
 *
 * @param sole the loop takes no exit while this comparison holds
 * @param defined the comparison is not poison in any iteration that goes round
 */
record Premises(CountSession session, Loop loop, boolean sole, boolean defined) {
  Context entry() {
    return session.contexts.entry(loop);
  }

  /** Whether the loop goes on for as long as the comparison holds: no call ends it either. */
  boolean isOnlyWayOut() {
    return sole && !session.counts.progress(loop).mayAbort();
  }

  /** Whether the comparison must fail at some time. */
  boolean mustFail() {
    return isOnlyWayOut() && session.counts.progress(loop).finite();
  }

  /** Whether a compared value, which is {@code counter}, has the flag each time it is tested. */
  boolean neverWraps(Recurrence counter, @Nullable Value value, int flag) {
    return NoWrap.has(counter.knownFlags(), flag)
        || (defined && value != null && session.widening.holdsWhileDefined(value, counter, flag));
  }
}
