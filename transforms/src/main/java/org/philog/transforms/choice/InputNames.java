package org.philog.transforms.choice;

import java.util.IdentityHashMap;
import org.philog.ir.Argument;
import org.philog.ir.Block;
import org.philog.ir.Call;
import org.philog.ir.Function;
import org.philog.ir.FunctionClone;
import org.philog.ir.Instruction;
import org.philog.ir.IrModule;
import org.philog.ir.Value;

/**
 * The identifiers that the things which choices name had in the input. An edit renumbers unnamed
 * values, and moves the place of an instruction in its block. What a clone holds is named after
 * what it was copied from.
 */
public final class InputNames {
  private final IdentityHashMap<Value, String> names = new IdentityHashMap<>();

  /** Notes the identifiers that an edit could change. */
  void read(IrModule module, boolean ofEveryInstruction) {
    for (Function function : module.definitions()) {
      for (Block block : function.blocks()) {
        if (!block.hasName()) {
          names.put(block, block.identifier());
        }
        for (Instruction at = block.first(); at != null; at = at.next()) {
          if (!at.hasName() && (ofEveryInstruction || isNamedByChoices(at))) {
            names.put(at, at.identifier());
          }
        }
      }
    }
  }

  /** Takes note of a clone, before anything in it changes. */
  public void add(Function original, FunctionClone clone) {
    names.put(clone.function(), of(original));
    for (Argument argument : original.arguments()) {
      names.put(clone.twin(argument), of(argument));
    }
    for (Block block : original.blocks()) {
      names.put(clone.twin(block), of(block));
      for (Instruction instruction : block) {
        if (isNamedByChoices(instruction)) {
          names.put(clone.twin(instruction), of(instruction));
        }
      }
    }
  }

  /** Of a function, argument, block or call. Anything else, or new, has its present identifier. */
  public String of(Value value) {
    String name = names.get(value);
    return name == null ? value.identifier() : name;
  }

  /** Whether {@link #of} may differ from the present identifier. */
  boolean has(Value value) {
    return names.containsKey(value);
  }

  /** The function's own identifier if it is a clone, and else the empty string. */
  public String copyName(Function function) {
    return has(function) ? function.identifier() : "";
  }

  private static boolean isNamedByChoices(Instruction instruction) {
    return instruction instanceof Call call
        && !(call.callee() instanceof Function callee && callee.isDeclaration());
  }
}
