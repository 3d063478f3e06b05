package org.philog.analysis.advice;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.engine.schema.Type;
import org.philog.engine.source.Suggestions;
import org.philog.ir.Block;
import org.philog.ir.Function;
import org.philog.ir.GlobalValue;
import org.philog.ir.Instruction;
import org.philog.ir.IrModule;
import org.philog.ir.Value;

/** The identifiers of a module, to check and to complete those that people write. */
public final class Identifiers {
  private final IrModule module;
  private final Map<Function, Map<String, Value>> locals = new HashMap<>();

  public Identifiers(IrModule module) {
    this.module = module;
  }

  /**
   * Where the function's name ends in a local's identifier, or -1. A quoted name may hold a colon.
   */
  static int colon(String identifier) {
    return identifier.indexOf(':', identifier.startsWith("@\"") ? identifier.indexOf('"', 2) : 0);
  }

  boolean hasType(String text) {
    return module.types().find(text) != null;
  }

  /** The global, argument, block or instruction that has this identifier, or null. */
  @Nullable Value find(String identifier) {
    if (!identifier.startsWith("@")) {
      return null;
    }
    int colon = colon(identifier);
    GlobalValue global =
        module.global(identifier.substring(1, colon < 0 ? identifier.length() : colon));
    if (colon < 0) {
      return global;
    }
    return global instanceof Function function ? locals(function).get(identifier) : null;
  }

  /** What a column of this type may hold, as far as {@code typed} says which function is meant. */
  public List<String> fitting(Type type, String typed) {
    return fitting(Entity.in(type), typed);
  }

  private List<String> fitting(Set<Entity> kinds, String typed) {
    List<String> found = new ArrayList<>();
    int colon = colon(typed);
    if (colon >= 0 && find(typed.substring(0, colon)) instanceof Function function) {
      for (Map.Entry<String, Value> local : locals(function).entrySet()) {
        if (kinds.contains(Entity.of(local.getValue()))) {
          found.add(local.getKey());
        }
      }
      return found;
    }
    for (GlobalValue global : module.globals()) {
      if (kinds.contains(Entity.of(global))) {
        found.add(global.identifier());
      } else if (global instanceof Function
          && !global.isDeclaration()
          && kinds.stream().anyMatch(Entity::isLocal)) {
        found.add(global.identifier() + ":");
      }
    }
    return found;
  }

  /** The identifier of one of these kinds that a wrong one may stand for, or null. */
  @Nullable String nearest(String text, Set<Entity> kinds) {
    String identifier = text.startsWith("@") ? text : "@" + text;
    int colon = colon(identifier);
    if (colon < 0) {
      String global = nearestGlobal(identifier, kinds);
      return global != null ? global : firstLocal(text, kinds);
    }
    String function = nearestGlobal(identifier.substring(0, colon), Set.of(Entity.FUNCTION));
    if (function == null) {
      return null;
    }
    String prefix = function + ":%";
    List<String> names = new ArrayList<>();
    for (String local : fitting(kinds, prefix)) {
      names.add(local.substring(prefix.length()));
    }
    String name =
        nearestName(
            identifier.substring(colon + (identifier.startsWith(":%", colon) ? 2 : 1)), names);
    return name == null ? null : prefix + name;
  }

  private @Nullable String nearestGlobal(String identifier, Set<Entity> kinds) {
    String sought = identifier.substring(1);
    List<String> names = new ArrayList<>();
    for (GlobalValue global : module.globals()) {
      if (kinds.contains(Entity.of(global))) {
        names.add(global.spelling());
      }
    }
    String name = nearestName(sought, names);
    // C++ and Rust put the length before each part of a mangled name.
    String part = sought.length() + sought;
    for (int at = 0; name == null && at < names.size(); at++) {
      name = names.get(at).startsWith("_") && names.get(at).contains(part) ? names.get(at) : null;
    }
    return name == null ? null : "@" + name;
  }

  private static @Nullable String nearestName(String name, List<String> names) {
    return names.contains(name) ? name : Suggestions.nearest(name, names);
  }

  /** The first local of this name, for one that was written without its function. */
  private @Nullable String firstLocal(String name, Set<Entity> kinds) {
    String spelling = name.startsWith("%") ? name.substring(1) : name;
    for (Function function : module.definitions()) {
      for (Value local : values(function)) {
        if (kinds.contains(Entity.of(local))
            && local.hasName()
            && local.spelling().equals(spelling)) {
          return local.identifier();
        }
      }
    }
    return null;
  }

  private synchronized Map<String, Value> locals(Function function) {
    Map<String, Value> byIdentifier = locals.get(function);
    if (byIdentifier == null) {
      byIdentifier = new LinkedHashMap<>();
      for (Value local : values(function)) {
        byIdentifier.put(local.identifier(), local);
      }
      locals.put(function, byIdentifier);
    }
    return byIdentifier;
  }

  private static List<Value> values(Function function) {
    List<Value> values =
        new ArrayList<>(function.isDeclaration() ? List.of() : function.arguments());
    for (Block block : function.blocks()) {
      values.add(block);
      for (Instruction instruction : block) {
        values.add(instruction);
      }
    }
    return values;
  }
}
