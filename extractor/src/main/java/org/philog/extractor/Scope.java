package org.philog.extractor;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Block;
import org.philog.ir.Call;
import org.philog.ir.Constant;
import org.philog.ir.Function;
import org.philog.ir.GlobalValue;
import org.philog.ir.Instruction;
import org.philog.ir.IrModule;
import org.philog.ir.User;
import org.philog.ir.Value;

/**
 * The part of a module that is analysed: all globals, and the bodies of some functions. Any other
 * function counts as a declaration. Lists are made when first asked for.
 */
final class Scope {
  final IrModule module;
  final List<GlobalValue> globals;
  final List<Function> functions;

  private final boolean[] hasBody;
  private final Map<Class<?>, Object> shared = new HashMap<>();
  private volatile @Nullable List<Instruction> instructions;
  private @Nullable IdentityHashMap<Class<?>, List<Instruction>> byClass;
  private @Nullable Set<Constant> constants;

  Scope(IrModule module, List<Function> functions) {
    this.module = module;
    this.globals = module.globals();
    this.functions = new ArrayList<>();
    hasBody = new boolean[globals.size()];
    for (Function function : functions) {
      hasBody[function.index()] = !function.isDeclaration();
    }
    for (int index = 0; index < hasBody.length; index++) {
      if (hasBody[index]) {
        this.functions.add((Function) globals.get(index));
      }
    }
  }

  private Scope(Scope whole, List<Function> some) {
    this.module = whole.module;
    this.globals = whole.globals;
    this.functions = some;
    this.hasBody = whole.hasBody;
  }

  /** A scope that lists only these bodies, and in which the others are still no declarations. */
  Scope narrowedTo(List<Function> some) {
    return new Scope(this, some);
  }

  boolean hasBody(Function function) {
    return hasBody[function.index()];
  }

  /** All instructions, in the order of the text. Any thread may ask. */
  List<Instruction> instructions() {
    List<Instruction> all = instructions;
    if (all == null) {
      all = new ArrayList<>();
      for (Function function : functions) {
        for (Block block : function.blocks()) {
          for (Instruction at = block.first(); at != null; at = at.next()) {
            all.add(at);
          }
        }
      }
      instructions = all;
    }
    return all;
  }

  /** The instructions of exactly one class, in order. Most relations need only these. */
  <T extends Instruction> List<T> instructions(Class<T> kind) {
    if (byClass == null) {
      byClass = new IdentityHashMap<>();
      for (Instruction instruction : instructions()) {
        List<Instruction> alike = byClass.get(instruction.getClass());
        if (alike == null) {
          alike = new ArrayList<>();
          byClass.put(instruction.getClass(), alike);
        }
        alike.add(instruction);
      }
    }
    @SuppressWarnings("unchecked") // The list is filed under the class of its members.
    List<T> found = (List<T>) byClass.getOrDefault(kind, List.of());
    return found;
  }

  List<Call> calls() {
    return instructions(Call.class);
  }

  /** The constants, other than globals, that instructions and globals mention at any depth. */
  Set<Constant> constants() {
    if (constants == null) {
      constants = new LinkedHashSet<>();
      Deque<User> work = new ArrayDeque<>(globals);
      work.addAll(instructions());
      while (!work.isEmpty()) {
        User user = work.pop();
        for (int n = 0; n < user.operandCount(); n++) {
          Value operand = user.operand(n);
          if (operand instanceof Constant constant
              && !(operand instanceof GlobalValue)
              && constants.add(constant)) {
            work.push(constant);
          }
        }
      }
    }
    return constants;
  }

  /** What a topic kept with {@link #keep} while it filled an earlier relation, or null. */
  <T> @Nullable T kept(Class<T> type) {
    return type.cast(shared.get(type));
  }

  <T> T keep(T value) {
    shared.put(value.getClass(), value);
    return value;
  }
}
