package org.philog.engine.eval;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.philog.engine.table.Team;

/**
 * Runs the rules of a stratum's rounds. A large rule has all threads to itself. Small ones are too
 * short to share, so those for different relations run side by side: a round reads only what
 * earlier rounds wrote.
 */
final class Rounds {
  /** After a round shorter than this part of a rule's time alone, waking a thread would not pay. */
  private static final int SHORT_ROUND_DIVISOR = 3;

  private final Context context;
  private final boolean mayShare;
  private final long shareAt;

  /** The relations whose rules any thread may run. */
  private final BitSet movable = new BitSet();

  private long lastNanos;

  Rounds(List<Definition> definitions, Context context) {
    this.context = context;
    boolean hasLattice = false;
    for (int at = 0; definitions.size() > 1 && at < definitions.size(); at++) {
      hasLattice |= !definitions.get(at).relation.latticeColumns().isEmpty();
      movable.set(at, new Independence(context.values.symbols()).holdsFor(definitions.get(at)));
    }
    // A lattice takes visible rows away in the middle of a round.
    mayShare = context.team.threads() > 1 && definitions.size() > 1 && !hasLattice;
    shareAt = context.shareAt(1);
  }

  void run(List<Agenda.Task> tasks) {
    long start = System.nanoTime();
    if (mayShare
        && tasks.size() > 1
        && start - shareAt > 0
        && lastNanos > context.thresholds.aloneNanos() / SHORT_ROUND_DIVISOR) {
      context.team.run(new SideBySide(tasks));
    }
    for (Agenda.Task task : tasks) {
      for (int at = 0; at < task.rules().size(); at++) {
        task.rules().get(at).run();
      }
    }
    lastNanos = System.nanoTime() - start;
  }

  /** Leaves in each task the rules that must run alone. */
  private final class SideBySide implements Team.Job {
    private final List<Agenda.Task> ordered = new ArrayList<>();
    private final List<Agenda.Task> free = new ArrayList<>();
    private final AtomicInteger nextFree = new AtomicInteger();

    SideBySide(List<Agenda.Task> tasks) {
      for (Agenda.Task task : tasks) {
        (movable.get(task.relation()) ? free : ordered).add(task);
      }
    }

    @Override
    public void work(int worker) {
      for (int at = 0; worker == 0 && at < ordered.size(); at++) {
        runSmallRules(ordered.get(at).rules());
      }
      for (int at = nextFree.getAndIncrement(); at < free.size(); at = nextFree.getAndIncrement()) {
        runSmallRules(free.get(at).rules());
      }
    }

    private void runSmallRules(List<RuleRun> rules) {
      int left = 0;
      for (int at = 0; at < rules.size(); at++) {
        if (!rules.get(at).run(true)) {
          rules.set(left++, rules.get(at));
        }
      }
      rules.subList(left, rules.size()).clear();
    }
  }
}
