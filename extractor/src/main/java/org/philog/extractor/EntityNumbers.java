package org.philog.extractor;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.philog.engine.value.ReservedSymbols;
import org.philog.ir.Argument;
import org.philog.ir.Block;
import org.philog.ir.Function;
import org.philog.ir.GlobalValue;
import org.philog.ir.Instruction;
import org.philog.ir.Value;

/**
 * Numbers the globals, then the blocks, the arguments and the instructions, so that each kind is
 * dense and an identifier's text is made only to be printed.
 */
final class EntityNumbers implements ReservedSymbols {
  private final Scope scope;

  /** All but the instructions, which many goals never touch. */
  private final List<Value> entities;

  // By the function's index among the globals.
  private final int[] firstBlock;
  private final int[] firstArgument;
  private final int[] firstInstruction;

  private final int count;
  private final Map<Function, Map<String, Value>> localsByName = new HashMap<>();

  EntityNumbers(Scope scope) {
    this.scope = scope;
    entities = new ArrayList<>(scope.globals);
    firstBlock = new int[entities.size()];
    firstArgument = new int[entities.size()];
    firstInstruction = new int[entities.size()];
    for (Function function : scope.functions) {
      firstBlock[function.index()] = entities.size();
      entities.addAll(function.blocks());
    }
    for (Function function : scope.functions) {
      firstArgument[function.index()] = entities.size();
      entities.addAll(function.arguments());
    }
    int next = entities.size();
    for (Function function : scope.functions) {
      firstInstruction[function.index()] = next;
      for (Block block : function.blocks()) {
        next += block.size();
      }
    }
    count = next;
  }

  @Override
  public int count() {
    return count;
  }

  /** The number of a global, or of a block, argument or instruction in scope; otherwise -1. */
  int number(Value value) {
    if (value instanceof GlobalValue global) {
      return global.index();
    }
    Function function = value.enclosingFunction();
    if (function == null || !scope.hasBody(function)) {
      return -1;
    }
    if (value instanceof Instruction instruction) {
      // The list must exist before the module changes, for rows to be read afterwards.
      scope.instructions();
      return firstInstruction[function.index()] + instruction.ordinal();
    }
    return value instanceof Block block
        ? firstBlock[function.index()] + block.index()
        : firstArgument[function.index()] + ((Argument) value).index();
  }

  /** The numbers of a function's blocks start here. */
  int firstBlock(Function function) {
    return firstBlock[function.index()];
  }

  Value entity(int number) {
    return number < entities.size()
        ? entities.get(number)
        : scope.instructions().get(number - entities.size());
  }

  @Override
  public String render(int symbol) {
    return entity(symbol).identifier();
  }

  @Override
  public int resolve(String text) {
    if (!text.startsWith("@")) {
      return -1;
    }
    // A quoted name may hold a colon, but never a bare quote.
    int colon = text.indexOf(':', text.startsWith("@\"") ? text.indexOf('"', 2) : 0);
    GlobalValue global = scope.module.global(text.substring(1, colon < 0 ? text.length() : colon));
    if (colon < 0) {
      return global == null ? -1 : global.index();
    }
    // Only a quoted name has a space. Rules make many symbols that merely start like an identifier.
    if (text.indexOf(' ', colon) >= 0 && text.indexOf('"', colon) < 0) {
      return -1;
    }
    return global instanceof Function function
            && scope.hasBody(function)
            && text.startsWith(":%", colon)
        ? resolveLocal(function, text.substring(colon + 2))
        : -1;
  }

  private synchronized int resolveLocal(Function function, String name) {
    Map<String, Value> locals = localsByName.get(function);
    if (locals == null) {
      locals = locals(function);
      localsByName.put(function, locals);
    }
    Value found = locals.get(name);
    return found == null ? -1 : number(found);
  }

  /** By what follows the percent sign in each identifier. */
  private static Map<String, Value> locals(Function function) {
    Map<String, Value> locals = new HashMap<>();
    for (Argument argument : function.arguments()) {
      locals.put(argument.spelling(), argument);
    }
    for (Block block : function.blocks()) {
      String label = block.spelling();
      locals.put(label, block);
      int place = 0;
      for (Instruction at : block) {
        locals.put(at.hasResult() ? at.spelling() : label + "#" + place, at);
        place++;
      }
    }
    return locals;
  }
}
