package org.philog.analysis.scev.counts;

import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.expr.Unknown;
import org.philog.analysis.scev.facts.LoopCount;
import org.philog.analysis.scev.flow.Flow;
import org.philog.analysis.scev.flow.Loop;
import org.philog.analysis.scev.ranges.RangeSession;

/** One function's analysis, with all its layers. */
public final class CountSession extends RangeSession {
  public final Counts counts;

  public CountSession(Flow flow) {
    super(flow);
    counts = new Counts(this);
  }

  @Override
  protected LoopCount count(Loop loop) {
    return counts.of(loop);
  }

  @Override
  protected @Nullable LoopCount countIfSettled(Loop loop) {
    return counts.ifSettled(loop);
  }

  @Override
  protected void forgetCountsOf(Unknown placeholder) {
    counts.forgetMentions(placeholder);
  }
}
