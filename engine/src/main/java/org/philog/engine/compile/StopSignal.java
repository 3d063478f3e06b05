package org.philog.engine.compile;

import org.jspecify.annotations.Nullable;

/**
 * Lets any thread stop running kernels, which look at it in every loop but a short innermost one.
 */
public final class StopSignal {
  private volatile @Nullable String reason;

  /** Unwinds a kernel. The message is the reason. */
  public static final class Stopped extends RuntimeException {
    private static final long serialVersionUID = 1;

    Stopped(String reason) {
      super(reason, null, false, false);
    }
  }

  public void raise(String why) {
    reason = why;
  }

  public void reset() {
    reason = null;
  }

  public void check() {
    String why = reason;
    if (why != null) {
      throw new Stopped(why);
    }
  }
}
