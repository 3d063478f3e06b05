package org.philog.transforms.edits;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.philog.ir.Instruction;
import org.philog.ir.Value;

/**
 * {@code erase}. It comes last in a round, and takes what has no use left but by others that go
 * too.
 */
final class Erasures implements Editor {
  @Override
  public void judge(List<Edit> edits, Round round) {
    Map<List<Value>, String> obstacles = round.obstacles("erase_obstacle", 1);
    Set<Instruction> asked = new HashSet<>();
    for (Edit edit : edits) {
      Instruction instruction = edit.instruction();
      if (!asked.add(instruction)) {
        edit.drop();
      } else if (edit.survives(obstacles.get(List.<Value>of(instruction)))
          && (instruction.isTerminator() || instruction.opcode().isExceptionPad())) {
        edit.refuse("its block cannot do without it");
      }
    }
  }

  @Override
  public void make(List<Edit> edits, Round round) {
    Map<Value, Edit> going = new HashMap<>();
    for (Edit edit : edits) {
      going.put(edit.instruction(), edit);
    }
    Deque<Edit> doubtful = new ArrayDeque<>(edits);
    while (!doubtful.isEmpty()) {
      Edit edit = doubtful.remove();
      if (edit.isOpen() && !going.keySet().containsAll(edit.instruction().users())) {
        edit.refuse("it is still used");
        going.remove(edit.instruction());
        for (Value operand : edit.instruction().operands()) {
          Edit feeder = going.get(operand);
          if (feeder != null) {
            doubtful.add(feeder);
          }
        }
      }
    }
    for (Edit edit : Edit.open(edits)) {
      if (edit.instruction().isPlaced()) {
        edit.instruction().erase();
      }
      edit.made();
    }
  }
}
