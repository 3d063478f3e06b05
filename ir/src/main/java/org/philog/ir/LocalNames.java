package org.philog.ir;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Numbers a changed function's unnamed values in order, and makes its name hints unique. */
final class LocalNames {
  private final List<Value> hinted = new ArrayList<>();
  private final List<Value> named = new ArrayList<>();
  private int nextNumber;

  private LocalNames() {}

  static void settle(Function function) {
    LocalNames names = new LocalNames();
    for (Argument argument : function.arguments()) {
      names.visit(argument);
    }
    for (Block block : function.blocks()) {
      names.visit(block);
      for (Instruction at = block.first(); at != null; at = at.next) {
        if (at.hasResult()) {
          names.visit(at);
        }
      }
    }
    if (!names.hinted.isEmpty()) {
      names.resolveHints();
    }
  }

  private void visit(Value value) {
    if (value.spelling == null) {
      value.number = nextNumber++;
    } else {
      (value.nameIsHint ? hinted : named).add(value);
    }
  }

  private void resolveHints() {
    Set<@Nullable String> taken = new HashSet<>();
    for (Value value : named) {
      taken.add(value.spelling);
    }
    List<Value> clashing = new ArrayList<>();
    for (Value value : hinted) {
      value.nameIsHint = false;
      if (!taken.add(value.spelling)) {
        clashing.add(value);
      }
    }
    Map<String, Integer> lastSuffix = new HashMap<>();
    for (Value value : clashing) {
      String hint = value.name();
      int suffix = lastSuffix.getOrDefault(hint, 0);
      do {
        value.spelling = Names.spell(hint + "." + ++suffix);
      } while (!taken.add(value.spelling));
      lastSuffix.put(hint, suffix);
    }
  }
}
