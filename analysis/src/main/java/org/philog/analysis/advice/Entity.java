package org.philog.analysis.advice;

import java.util.LinkedHashSet;
import java.util.Set;
import org.philog.engine.schema.Names;
import org.philog.engine.schema.Type;
import org.philog.ir.Argument;
import org.philog.ir.Block;
import org.philog.ir.Function;
import org.philog.ir.GlobalAlias;
import org.philog.ir.GlobalVariable;
import org.philog.ir.Value;

/** The kinds of thing that the library's types of identifier stand for. */
enum Entity {
  FUNCTION("Function", "a function"),
  VARIABLE("GlobalVariable", "a global variable"),
  ALIAS("GlobalAlias", "an alias"),
  ARGUMENT("Argument", "an argument"),
  BLOCK("Block", "a block"),
  INSTRUCTION("Instruction", "an instruction"),
  CONSTANT("Constant", "a constant"),
  OUTSIDE("OutsideMemory", "memory from outside"),
  TYPE("Type", "a type");

  private final String type;
  final String noun;

  Entity(String type, String noun) {
    this.type = Names.LIBRARY + type;
    this.noun = noun;
  }

  /** The kind of a global, an argument, a block or an instruction. */
  static Entity of(Value value) {
    if (value instanceof Function) {
      return FUNCTION;
    } else if (value instanceof GlobalVariable) {
      return VARIABLE;
    } else if (value instanceof GlobalAlias) {
      return ALIAS;
    }
    return value instanceof Argument ? ARGUMENT : value instanceof Block ? BLOCK : INSTRUCTION;
  }

  /** What a column of this type may hold. Empty if it may hold other text too. */
  static Set<Entity> in(Type type) {
    Set<Entity> kinds = new LinkedHashSet<>();
    return add(type, kinds) ? kinds : Set.of();
  }

  private static boolean add(Type type, Set<Entity> kinds) {
    for (Entity kind : values()) {
      if (kind.type.equals(type.name())) {
        kinds.add(kind);
        return true;
      }
    }
    // Inline assembly and metadata are written with their types, as constants are.
    if (type.name().equals(Names.LIBRARY + "SpecialOperand")) {
      kinds.add(CONSTANT);
      return true;
    }
    for (Type part : type.parts()) {
      if (!add(part, kinds)) {
        return false;
      }
    }
    return !type.parts().isEmpty();
  }

  boolean isGlobal() {
    return this == FUNCTION || this == VARIABLE || this == ALIAS;
  }

  boolean isLocal() {
    return this == ARGUMENT || this == BLOCK || this == INSTRUCTION;
  }
}
