package org.philog.transforms;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.philog.ir.Function;
import org.philog.ir.GlobalValue;
import org.philog.ir.IrModule;

/** Remembers how a module's globals stood, to tell later which have changed. */
final class Revisions {
  private final IrModule module;
  private final IdentityHashMap<GlobalValue, Integer> revisions;

  Revisions(IrModule module) {
    this.module = module;
    revisions = new IdentityHashMap<>(module.globals().size());
    for (GlobalValue global : module.globals()) {
      revisions.put(global, global.revision());
    }
  }

  /** The globals that were changed or added since. */
  List<GlobalValue> changedGlobals() {
    List<GlobalValue> changed = new ArrayList<>();
    for (GlobalValue global : module.globals()) {
      if (revisions.getOrDefault(global, -1) != global.revision()) {
        changed.add(global);
      }
    }
    return changed;
  }

  List<Function> changedFunctions() {
    List<Function> functions = new ArrayList<>();
    for (GlobalValue global : changedGlobals()) {
      if (global instanceof Function function && !function.isDeclaration()) {
        functions.add(function);
      }
    }
    return functions;
  }
}
