package org.philog.analysis.scev.facts;

import java.util.HashSet;
import java.util.Set;
import org.philog.analysis.scev.flow.Loop;
import org.philog.analysis.scev.flow.Site;
import org.philog.ir.Effects;
import org.philog.ir.Instruction;
import org.philog.ir.Poison;
import org.philog.ir.Value;

/** The values of a loop that cannot be poison, because the program would then be undefined. */
public final class DefinedValues {
  private final Set<Value> beforeBackEdge = new HashSet<>();
  private final Set<Value> onEveryIteration = new HashSet<>();

  /**
   * Walks backwards through the blocks that every iteration runs, from each use to what feeds it.
   */
  public DefinedValues(Loop loop) {
    Site header = loop.header();
    for (Site site = loop.commonLatch();
        site != null && loop.contains(site);
        site = site.dominator()) {
      boolean reached = site.equals(header);
      Instruction obstacle = reached ? firstObstacle(site) : null;
      for (Instruction user = site.block().last(); user != null; user = user.previous()) {
        require(user, beforeBackEdge, true);
        obstacle = user.equals(obstacle) ? null : obstacle;
        require(user, onEveryIteration, reached && obstacle == null);
      }
    }
  }

  private static Instruction firstObstacle(Site site) {
    for (Instruction instruction : site.block()) {
      if (!Effects.alwaysContinues(instruction)) {
        return instruction;
      }
    }
    return site.block().terminator();
  }

  /** Whether the value is not poison in any iteration that leads to another. */
  public boolean isDefinedBeforeBackEdge(Value value) {
    return beforeBackEdge.contains(value);
  }

  /** Whether the value is not poison in any iteration, however the last one ends. */
  public boolean isDefinedOnEveryIteration(Value value) {
    return onEveryIteration.contains(value);
  }

  private static void require(Instruction user, Set<Value> defined, boolean runs) {
    if (!runs) {
      return;
    }
    for (int i = 0; i < user.operandCount(); i++) {
      if (user.operand(i) instanceof Instruction operand
          && (Poison.isFatal(user, i) || (Poison.spreads(user, i) && defined.contains(user)))) {
        defined.add(operand);
      }
    }
  }
}
