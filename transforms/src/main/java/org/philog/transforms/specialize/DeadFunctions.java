package org.philog.transforms.specialize;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.philog.ir.Function;
import org.philog.ir.Use;

/** Removes the originals and clones that nothing needs any more, though they call each other. */
final class DeadFunctions {
  private DeadFunctions() {}

  /** Whether the function can be reached only through its uses in the module. */
  static boolean isDisposable(Function function) {
    return function.linkage().isLocal()
        && !function.spelling().equals(function.comdat())
        && !function.properties().has("section")
        && function.debugUses().isEmpty()
        && (function.module().assembly().isEmpty()
            || !function.module().assembly().contains(function.name()));
  }

  /** Gives how many were removed. */
  static int remove(Collection<Function> suspects) {
    Set<Function> dead = new LinkedHashSet<>();
    for (Function function : suspects) {
      if (function.isPlaced() && isDisposable(function)) {
        dead.add(function);
      }
    }
    Deque<Function> needed = new ArrayDeque<>();
    Map<Function, List<Function>> mentions = new HashMap<>();
    for (Function function : dead) {
      mentions.put(function, new ArrayList<>());
    }
    for (Function function : dead) {
      for (Use use : function.uses()) {
        List<Function> byUser = mentions.get(use.user().enclosingFunction());
        if (byUser == null) {
          needed.push(function);
          break;
        }
        byUser.add(function);
      }
    }
    while (!needed.isEmpty()) {
      Function function = needed.pop();
      if (dead.remove(function)) {
        needed.addAll(mentions.getOrDefault(function, List.of()));
      }
    }
    for (Function function : dead) {
      function.erase();
    }
    return dead.size();
  }
}
