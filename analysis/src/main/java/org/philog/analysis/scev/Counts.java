package org.philog.analysis.scev;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.expr.Unknown;
import org.philog.analysis.scev.flow.Loop;

/** Counts each loop once, and keeps what is known about it. */
final class Counts {
  private static final class State {
    boolean counting;
    @Nullable LoopCount count;
    @Nullable Context entry;
    @Nullable Context backEdge;
    @Nullable Progress progress;
    @Nullable DefinedValues defined;
  }

  private final Session session;
  private final State[] states;

  /** Loops that were counted out of turn, for a question about another loop. */
  private final List<Loop> early = new ArrayList<>();

  Counts(Session session) {
    this.session = session;
    states = new State[session.flow.loops().size()];
    for (int i = 0; i < states.length; i++) {
      states[i] = new State();
    }
  }

  /** Counts outer and earlier loops first, since what is known of them helps with the others. */
  void settleAll() {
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

  LoopCount of(Loop loop) {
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
    state.entry = null;
    state.backEdge = null;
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
    state.entry = null;
    state.backEdge = null;
  }

  Context entry(Loop loop) {
    State state = states[loop.index()];
    if (state.entry == null) {
      state.entry = new Context(session, loop);
    }
    return state.entry;
  }

  Context backEdge(Loop loop) {
    State state = states[loop.index()];
    Context context = state.backEdge;
    if (context == null) {
      state.backEdge = new Context(session, List.of());
      context = new Context(session, session.conditions.onBackEdge(loop));
      state.backEdge = context;
    }
    return context;
  }

  Progress progress(Loop loop) {
    State state = states[loop.index()];
    if (state.progress == null) {
      state.progress = Progress.of(loop);
    }
    return state.progress;
  }

  DefinedValues defined(Loop loop) {
    State state = states[loop.index()];
    if (state.defined == null) {
      state.defined = new DefinedValues(loop);
    }
    return state.defined;
  }
}
