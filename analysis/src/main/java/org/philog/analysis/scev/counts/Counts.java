package org.philog.analysis.scev.counts;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.expr.Unknown;
import org.philog.analysis.scev.facts.ExitCount;
import org.philog.analysis.scev.facts.LoopCount;
import org.philog.analysis.scev.facts.LoopProgress;
import org.philog.analysis.scev.facts.Reason;
import org.philog.analysis.scev.flow.Loop;
import org.philog.analysis.scev.ranges.Context;

/** Counts each loop once, and keeps what is known about it. */
public final class Counts {
  private static final class State {
    boolean counting;
    @Nullable LoopCount count;
    @Nullable LoopProgress progress;
  }

  private final CountSession session;
  private final State[] states;

  /** Loops that were counted early, for a question about another loop. */
  private final List<Loop> early = new ArrayList<>();

  Counts(CountSession session) {
    this.session = session;
    states = new State[session.flow.loops().size()];
    for (int i = 0; i < states.length; i++) {
      states[i] = new State();
    }
  }

  /** Counts outer and earlier loops first, since what is known of them helps with the others. */
  public void settleAll() {
    for (Loop loop : session.flow.loops()) {
      settle(loop);
      for (Loop other : early) {
        reset(other);
      }
      early.clear();
    }
  }

  @Nullable LoopCount ifSettled(Loop loop) {
    return states[loop.index()].count;
  }

  public LoopCount of(Loop loop) {
    State state = states[loop.index()];
    if (state.count != null) {
      return state.count;
    }
    if (state.counting || !session.enter()) {
      return new LoopCount(loop, ExitCount.unknown(Reason.TOO_COMPLEX), Map.of());
    }
    LoopCount count = settle(loop);
    early.add(loop);
    session.leave();
    return count;
  }

  private LoopCount settle(Loop loop) {
    State state = states[loop.index()];
    int mark = session.values.mark();
    state.counting = true;
    LoopCount count = new Exits(session, loop).count();
    state.counting = false;
    state.count = count;
    session.contexts.forget(loop);
    session.values.forgetSince(mark, null);
    session.conditions.forget(loop);
    session.bounds.expireProvisional();
    return count;
  }

  /** Drops the counts that name a phi which has since become a recurrence. */
  void forgetMentions(Unknown placeholder) {
    for (Loop loop : early) {
      LoopCount count = ifSettled(loop);
      Expr backedges = count == null ? null : count.formula();
      if (backedges != null && backedges.contains(placeholder)) {
        reset(loop);
      }
    }
  }

  private void reset(Loop loop) {
    State state = states[loop.index()];
    state.count = null;
    session.contexts.forget(loop);
  }

  LoopProgress progress(Loop loop) {
    State state = states[loop.index()];
    if (state.progress == null) {
      state.progress = LoopProgress.of(loop);
    }
    return state.progress;
  }

  /** The count of a test that leaves after so many back edges. */
  static ExitCount exact(Expr backedges, Context entry) {
    return new ExitCount(backedges, entry.range(backedges).high(false), null);
  }
}
