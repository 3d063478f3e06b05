package org.philog.transforms.edits;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.philog.ir.Instruction;

/** Where the instructions that a pass has made came from, so that nothing is instrumented twice. */
final class Lineage {
  private final Map<Instruction, Instruction> origins = new HashMap<>();
  private final Set<Instruction> inserted = new HashSet<>();

  void replaced(Instruction original, List<Instruction> code) {
    for (Instruction instruction : code) {
      origins.put(instruction, origin(original));
    }
  }

  void inserted(List<Instruction> code) {
    inserted.addAll(code);
  }

  /** The instruction that this one replaces, through any number of rounds; or else itself. */
  Instruction origin(Instruction instruction) {
    return origins.getOrDefault(instruction, instruction);
  }

  boolean isInserted(Instruction instruction) {
    return inserted.contains(origin(instruction));
  }
}
