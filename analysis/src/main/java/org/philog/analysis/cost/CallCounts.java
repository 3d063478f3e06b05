package org.philog.analysis.cost;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.philog.ir.Call;
import org.philog.ir.Function;
import org.philog.ir.Type;

/**
 * Guesses how often each function is called in a run, by carrying block frequencies down the direct
 * calls. Calls that close a cycle are not followed; a function that calls itself counts tenfold. A
 * first pass finds how often calls through pointers run, and a second shares that among the
 * functions of their type whose address is taken.
 */
final class CallCounts {
  /** Of an exported function, where the module has a main and so is likely the whole program. */
  private static final double EXPORTED_BY_PROGRAM = 0.001;

  /** Bounds the guess for a callback, so that interpreters' cycles do not swamp all else. */
  private static final double MOST_CALLBACKS = 1e4;

  /** A function's calls of defined functions and through pointers. */
  private record Caller(Function function, List<Call> calls, boolean recursive, boolean callback) {}

  private final CloneCosts costs;
  private final List<Caller> callers = new ArrayList<>();
  private final Map<Type, Integer> callbacks = new HashMap<>();
  private Map<Type, Double> indirect = new HashMap<>();

  private CallCounts(FunctionBodies structure, CloneCosts costs) {
    this.costs = costs;
    for (Function function : structure.callersFirst()) {
      List<Call> calls = structure.body(function).calls();
      boolean recursive = false;
      for (Call call : calls) {
        recursive |= call.callee().equals(function);
      }
      boolean callback = function.isAddressTaken();
      callers.add(new Caller(function, calls, recursive, callback));
      if (callback) {
        callbacks.put(
            function.functionType(), callbacks.getOrDefault(function.functionType(), 0) + 1);
      }
    }
  }

  static Map<Function, Double> of(FunctionBodies structure, CloneCosts costs) {
    CallCounts counts = new CallCounts(structure, costs);
    Map<Function, Double> first = counts.spread();
    return counts.indirect.isEmpty() ? first : counts.spread();
  }

  private Map<Function, Double> spread() {
    Map<Function, Double> counts = new HashMap<>();
    Map<Function, Double> incoming = new HashMap<>();
    Map<Type, Double> throughPointers = new HashMap<>();
    for (Caller caller : callers) {
      double count = fromOutside(caller) + incoming.getOrDefault(caller.function(), 0.0);
      count = Math.min(Frequencies.MOST, count) * (caller.recursive() ? Frequencies.ITERATIONS : 1);
      counts.put(caller.function(), count);
      for (Call call : caller.calls()) {
        double runs = count * costs.frequency(call.block());
        if (call.callee() instanceof Function callee) {
          incoming.put(callee, incoming.getOrDefault(callee, 0.0) + runs);
        } else {
          Type type = call.functionType();
          throughPointers.put(type, throughPointers.getOrDefault(type, 0.0) + runs);
        }
      }
    }
    indirect = throughPointers;
    return counts;
  }

  private double fromOutside(Caller caller) {
    Function function = caller.function();
    if (caller.callback()) {
      Type type = function.functionType();
      double share = indirect.getOrDefault(type, 0.0) / callbacks.getOrDefault(type, 1);
      return 1 + Math.min(MOST_CALLBACKS, share);
    }
    if (function.linkage().isLocal()) {
      return 0;
    }
    Function main = function.module().function("main");
    return main == null || main.isDeclaration() || main.equals(function) ? 1 : EXPORTED_BY_PROGRAM;
  }
}
