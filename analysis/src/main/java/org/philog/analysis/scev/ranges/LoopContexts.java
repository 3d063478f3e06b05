package org.philog.analysis.scev.ranges;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.facts.DefinedValues;
import org.philog.analysis.scev.flow.Loop;

/** What holds on entry to each loop and on its back edge, worked out when first asked for. */
public final class LoopContexts {
  private static final class State {
    @Nullable Context entry;
    @Nullable Context backEdge;
    @Nullable DefinedValues defined;
  }

  private final RangeSession session;
  private final State[] states;

  LoopContexts(RangeSession session) {
    this.session = session;
    states = new State[session.flow.loops().size()];
    for (int i = 0; i < states.length; i++) {
      states[i] = new State();
    }
  }

  /** Drops a loop's contexts, which its count may improve. */
  public void forget(Loop loop) {
    states[loop.index()].entry = null;
    states[loop.index()].backEdge = null;
  }

  public Context entry(Loop loop) {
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

  DefinedValues defined(Loop loop) {
    State state = states[loop.index()];
    if (state.defined == null) {
      state.defined = new DefinedValues(loop);
    }
    return state.defined;
  }
}
