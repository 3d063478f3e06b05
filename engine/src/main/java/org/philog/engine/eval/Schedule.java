package org.philog.engine.eval;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.engine.table.Team;

/**
 * Derives strata in an order that their dependencies allow, and independent ones side by side.
 *
 * <p>Whatever numbers symbols or records, calls Java or may fail stays on the calling thread, in
 * the given order. So numbers and errors are those of one thread. Other threads take the rest: the
 * many small joins that are each too short to share.
 */
final class Schedule implements Team.Job {
  /** Strata are shared after so many times what one rule runs alone. */
  private static final int ALONE_AS_LONG_AS_RULES = 10;

  private final List<Stratum> strata;
  private final Context context;
  private final Database database;

  /** For each stratum, how many others it still waits for, and those that wait for it. */
  private final int[] waitsFor;

  private final List<List<Integer>> waiting = new ArrayList<>();

  /** The strata that no thread has taken, of those that only the calling thread may. */
  private final BitSet ordered = new BitSet();

  /** The others that no thread has taken, once they wait for nothing. */
  private final BitSet ready = new BitSet();

  private final BitSet movable = new BitSet();
  private int unfinished;
  private boolean callerWaits;
  private @Nullable Throwable failure;

  /** Each stratum comes after those that it uses. */
  Schedule(List<Stratum> strata, Context context, Database database) {
    this.strata = strata;
    this.context = context;
    this.database = database;
    this.waitsFor = new int[strata.size()];
  }

  void run() {
    for (int at = 0; at < strata.size(); at++) {
      movable.set(at, new Independence(context.values.symbols()).holdsFor(strata.get(at)));
    }
    long shareAt = context.shareAt(ALONE_AS_LONG_AS_RULES);
    boolean mayShare = context.team.threads() > 1 && !context.keepsHistory;
    for (int at = 0; at < strata.size(); at++) {
      if (mayShare
          && strata.size() - at > 2
          && movable.length() > at
          && System.nanoTime() - shareAt > 0) {
        runTogetherFrom(at);
        return;
      }
      new StratumRun(strata.get(at), context, database).run();
    }
  }

  private void runTogetherFrom(int first) {
    Map<String, Integer> stratumOf = new HashMap<>();
    for (int at = 0; at < strata.size(); at++) {
      waiting.add(new ArrayList<>(2));
    }
    for (int at = first; at < strata.size(); at++) {
      for (Definition definition : strata.get(at).definitions()) {
        for (String used : definition.uses()) {
          Integer earlier = stratumOf.get(used);
          if (earlier != null && earlier != at) {
            waiting.get(earlier).add(at);
            waitsFor[at]++;
          }
        }
        stratumOf.put(definition.relation.name(), at);
      }
      ordered.set(at, !movable.get(at));
      ready.set(at, movable.get(at) && waitsFor[at] == 0);
    }
    unfinished = strata.size() - first;
    context.team.run(this);
    if (failure instanceof RuntimeException exception) {
      throw exception;
    } else if (failure instanceof Error error) {
      throw error;
    }
  }

  @Override
  public void work(int worker) {
    try {
      for (int next = take(worker); next >= 0; next = take(worker)) {
        new StratumRun(strata.get(next), context, database).run();
        finish(next);
      }
    } catch (RuntimeException | Error thrown) {
      fail(thrown);
    }
  }

  /** The next stratum for a thread, or -1 when it has no more to do. */
  private synchronized int take(int worker) {
    boolean interrupted = false;
    int next = -1;
    while (next < 0 && unfinished > 0 && failure == null) {
      next = worker == 0 ? ordered.nextSetBit(0) : -1;
      next = next >= 0 && waitsFor[next] == 0 ? next : ready.nextSetBit(0);
      try {
        if (next < 0) {
          callerWaits |= worker == 0;
          wait();
          callerWaits &= worker != 0;
        }
      } catch (InterruptedException ignored) {
        // Evaluation is stopped by its signal, as it is while a rule runs.
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    if (next >= 0) {
      ordered.clear(next);
      ready.clear(next);
    }
    return next;
  }

  private synchronized void finish(int stratum) {
    unfinished--;
    boolean news = unfinished == 0;
    for (int user : waiting.get(stratum)) {
      if (--waitsFor[user] == 0) {
        ready.set(user, movable.get(user));
        news |= movable.get(user) || callerWaits;
      }
    }
    // Waking a thread costs as much as a small stratum.
    if (news) {
      notifyAll();
    }
  }

  private synchronized void fail(Throwable thrown) {
    if (failure == null) {
      failure = thrown;
      context.signal.raise("another relation failed");
    }
    notifyAll();
  }
}
