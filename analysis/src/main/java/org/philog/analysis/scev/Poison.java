package org.philog.analysis.scev;

import java.util.HashSet;
import java.util.Set;
import org.philog.analysis.scev.flow.Loop;
import org.philog.analysis.scev.flow.Site;
import org.philog.ir.Branch;
import org.philog.ir.Call;
import org.philog.ir.Effects;
import org.philog.ir.Instruction;
import org.philog.ir.MemoryAccess;
import org.philog.ir.Switch;
import org.philog.ir.Value;

/** The values of a loop that cannot be poison, because the program would then be undefined. */
final class Poison {
  private final Set<Value> beforeBackEdge = new HashSet<>();
  private final Set<Value> onEveryTurn = new HashSet<>();

  /** Walks backwards through the blocks that every turn runs, from each use to what feeds it. */
  Poison(Loop loop) {
    Site header = loop.header();
    for (Site site = loop.commonLatch();
        site != null && loop.contains(site);
        site = site.dominator()) {
      boolean reached = site.equals(header);
      Instruction obstacle = reached ? firstObstacle(site) : null;
      for (Instruction user = site.block().last(); user != null; user = user.previous()) {
        require(user, beforeBackEdge, true);
        obstacle = user.equals(obstacle) ? null : obstacle;
        require(user, onEveryTurn, reached && obstacle == null);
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

  /** Whether the value is not poison on any turn that leads to another. */
  boolean isDefinedBeforeBackEdge(Value value) {
    return beforeBackEdge.contains(value);
  }

  /** Whether the value is not poison on any turn, however the last one ends. */
  boolean isDefinedOnEveryTurn(Value value) {
    return onEveryTurn.contains(value);
  }

  private static void require(Instruction user, Set<Value> defined, boolean runs) {
    if (!runs) {
      return;
    }
    for (int i = 0; i < user.operandCount(); i++) {
      if (user.operand(i) instanceof Instruction operand
          && (traps(user, i) || (spreads(user, i) && defined.contains(user)))) {
        defined.add(operand);
      }
    }
  }

  private static boolean traps(Instruction user, int operand) {
    if (user instanceof Call call) {
      return operand < call.argumentCount() && call.argumentHas(operand, "noundef");
    }
    return switch (user.opcode()) {
      case UDIV, SDIV, UREM, SREM -> operand == 1;
      default ->
          user instanceof Branch
              || user instanceof Switch
              || (user instanceof MemoryAccess access
                  && access.pointer().equals(user.operand(operand)));
    };
  }

  private static boolean spreads(Instruction user, int operand) {
    return switch (user.opcode()) {
      case ADD, SUB, MUL, UDIV, SDIV, UREM, SREM, SHL, LSHR, ASHR, AND, OR, XOR -> true;
      case TRUNC, ZEXT, SEXT, PTRTOINT, INTTOPTR, BITCAST, GETELEMENTPTR, ICMP -> true;
      case SELECT -> operand == 0;
      default -> false;
    };
  }
}
