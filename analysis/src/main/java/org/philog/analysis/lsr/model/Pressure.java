package org.philog.analysis.lsr.model;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.philog.analysis.scev.flow.Site;
import org.philog.analysis.targets.Target;
import org.philog.ir.Alloca;
import org.philog.ir.Argument;
import org.philog.ir.Call;
import org.philog.ir.Function;
import org.philog.ir.GetElementPtr;
import org.philog.ir.GlobalValue;
import org.philog.ir.Instruction;
import org.philog.ir.Phi;
import org.philog.ir.Value;

/** Estimates the general registers that the rest of a loop leaves to its induction variables. */
public final class Pressure {
  private static final double FREQUENT = 0.5;

  private final Inductions inductions;
  private final Set<Value> held = new HashSet<>();
  private final int spare;

  public Pressure(Inductions inductions, Uses uses, Weights weights, Target target) {
    this.inductions = inductions;
    Set<Instruction> replaced = new HashSet<>(inductions.values().keySet());
    for (Use use : uses.all()) {
      if (use.kind() == Use.Kind.ZERO) {
        replaced.add(use.first().user());
      }
    }
    Map<Instruction, Integer> places = new HashMap<>();
    boolean calls = false;
    for (Site site : inductions.loop().sites()) {
      for (Instruction instruction : site.block()) {
        if (!replaced.contains(instruction)) {
          places.put(instruction, places.size());
          calls |= isRealCall(instruction, target) && weights.of(site) >= FREQUENT;
          noteInvariants(instruction);
        }
      }
    }
    // One register is the stack pointer, and about three in eight survive a call.
    int supply = calls ? target.registers(false) * 3 / 8 : target.registers(false) - 1;
    int temporaries = mostAlive(places);
    spare = supply - held.size() - (calls ? temporaries / 2 : temporaries);
  }

  /** May be negative. */
  public int spare() {
    return spare;
  }

  /** Whether a value from before the loop costs no further register. */
  public boolean isFree(Value value) {
    return held.contains(value) || isFrameSlot(value);
  }

  private static boolean isFrameSlot(Value value) {
    return value instanceof Alloca slot && slot.block().isEntry();
  }

  private static boolean isRealCall(Instruction instruction, Target target) {
    if (!(instruction instanceof Call call)) {
      return false;
    }
    Function callee = call.calledFunction();
    return callee == null
        || call.intrinsicName().startsWith("llvm.mem")
        || target.isLoweredToCall(callee);
  }

  private void noteInvariants(Instruction user) {
    if (user instanceof Phi && user.block().equals(inductions.loop().header().block())) {
      return;
    }
    for (Value operand : user.operands()) {
      boolean local = operand instanceof Instruction || operand instanceof Argument;
      boolean table = operand instanceof GlobalValue && user instanceof GetElementPtr;
      if ((local || table)
          && isGeneral(operand)
          && !isFrameSlot(operand)
          && !inductions.contains(operand)) {
        held.add(operand);
      }
    }
  }

  private static boolean isGeneral(Value value) {
    return value.type().isPointer() || value.type().isInteger();
  }

  /** Takes the blocks for one straight line, in which each value lives until its last use. */
  private static int mostAlive(Map<Instruction, Integer> places) {
    int[] changes = new int[places.size() + 1];
    for (Map.Entry<Instruction, Integer> entry : places.entrySet()) {
      Instruction value = entry.getKey();
      if (!isGeneral(value) || value.type().isInteger(1) || value instanceof GetElementPtr) {
        continue;
      }
      int first = entry.getValue();
      int last = first;
      for (Instruction user : value.users()) {
        int place = places.getOrDefault(user, places.size());
        last = Math.max(last, place < first ? places.size() : place);
      }
      changes[first]++;
      changes[last]--;
    }
    int most = 0;
    int alive = 0;
    for (int change : changes) {
      alive += change;
      most = Math.max(most, alive);
    }
    return most;
  }
}
