package org.philog.transforms;

import java.util.Collection;
import java.util.List;
import org.philog.analysis.Analysis;
import org.philog.analysis.Analyzer;
import org.philog.ir.Function;
import org.philog.ir.IrModule;
import org.philog.transforms.choice.Chooser;

/** What a pass works with: the module, its analyses, the policy and the statistics. */
public final class PassContext {
  private final Pipeline pipeline;
  private final PassStatistics statistics;
  private int round;
  private List<Function> changed;

  PassContext(Pipeline pipeline, PassStatistics statistics) {
    this.pipeline = pipeline;
    this.statistics = statistics;
    changed = pipeline.module().definitions();
  }

  public IrModule module() {
    return pipeline.module();
  }

  /** Which round this is, from 0. */
  public int round() {
    return round;
  }

  /** The defined functions that the last round changed or added; in round 0, all of them. */
  public List<Function> changedFunctions() {
    return changed;
  }

  /**
   * The facts of the whole module as it is now. They are kept, for later passes too, until it
   * changes.
   */
  public Analysis analysis() {
    return pipeline.analysis();
  }

  /** The facts of some function bodies as they are now. */
  public Analysis analysis(Collection<Function> functions) {
    return functions.size() == module().definitions().size()
        ? analysis()
        : analyzer().analyze(module(), functions);
  }

  /**
   * The library alone, with the run's back end, limits and target. Users' rules never justify a
   * rewrite.
   */
  public Analyzer analyzer() {
    return pipeline.analyzer();
  }

  public Chooser chooser() {
    return pipeline.chooser();
  }

  /** Adds to a statistic, such as "branches folded". */
  public void count(String what, long amount) {
    if (amount != 0) {
      statistics.counts.put(what, statistics.counts.getOrDefault(what, 0L) + amount);
    }
  }

  /**
   * Fails if the module's time or memory is used up. A pass that works long between analyses calls
   * it.
   */
  public void checkLimits() {
    analysis().session().checkLimits();
  }

  /** Tells the user something, in a line that reads {@code place: warning: cause}. */
  public void warn(String place, String cause) {
    statistics.warnings.add(place + ": warning: " + cause);
  }

  /** Runs all rounds of another pass as a step of this one, which gets its counts. */
  public void run(Pass step) {
    new PassContext(pipeline, statistics).runRounds(step);
  }

  /** Gives the number of rounds. */
  int runRounds(Pass pass) {
    boolean again = true;
    try {
      for (round = 0; again && round < pass.maxRounds(); round++) {
        Revisions before = new Revisions(module());
        again = pass.round(this);
        pipeline.verifyChanges(statistics);
        changed = before.changedFunctions();
      }
    } finally {
      pass.close();
    }
    return round;
  }
}
