package org.philog.transforms;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.transforms.loops.Lcssa;
import org.philog.transforms.loops.LoopSimplify;
import org.philog.transforms.lsr.StrengthReduce;
import org.philog.transforms.sccp.Sccp;
import org.philog.transforms.specialize.Specialize;
import org.philog.transforms.ssa.Ssa;

/** The table of passes, in the order in which they work best together. */
public enum Passes {
  // Keep one pass on each line.
  SSA("ssa", "Promote stack slots to values. First, since analyses do not see through memory."),
  SPECIALIZE(
      "specialize",
      "Clone functions for constant arguments. Before the loop passes, which gain from it."),
  SCCP("sccp", "Propagate constants and intervals. Before the loop passes, as it removes edges."),
  LOOP_SIMPLIFY("loop-simplify", "Give each loop a preheader, one latch and exits of its own."),
  LCSSA(
      "lcssa",
      "Pass values that leave a loop through phis. After loop-simplify, which adds exits."),
  LSR("lsr", "Reduce the strength of loops. Last, as its code suits a processor, not an analysis."),
  ;

  private final String passName;
  private final String summary;

  Passes(String passName, String summary) {
    this.passName = passName;
    this.summary = summary;
  }

  /** A fresh instance, for one module. */
  public Pass create() {
    return switch (this) {
      case SSA -> new Ssa();
      case SPECIALIZE -> new Specialize();
      case SCCP -> new Sccp();
      case LOOP_SIMPLIFY -> new LoopSimplify();
      case LCSSA -> new Lcssa();
      case LSR -> new StrengthReduce();
    };
  }

  /** As written after {@code -p}. */
  public String passName() {
    return passName;
  }

  /** What the pass does, and the reason for its place. */
  public String summary() {
    return summary;
  }

  public static @Nullable Passes named(String name) {
    for (Passes pass : values()) {
      if (pass.passName.equals(name)) {
        return pass;
      }
    }
    return null;
  }

  public static List<String> names() {
    List<String> names = new ArrayList<>();
    for (Passes pass : values()) {
      names.add(pass.passName);
    }
    return names;
  }
}
