package org.philog.analysis.cost;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.philog.ir.Block;
import org.philog.ir.Call;
import org.philog.ir.Function;
import org.philog.ir.Instruction;

/**
 * Guesses how often each function is called in a run, by carrying block frequencies down the direct
 * calls. Calls that close a cycle are not followed; a function that calls itself counts tenfold.
 */
final class CallCounts {
  /** Of an exported function, where the module has a main and so is likely the whole program. */
  private static final double EXPORTED_BY_PROGRAM = 0.001;

  private CallCounts() {}

  static Map<Function, Double> of(Structure structure, CloneCosts costs) {
    Map<Function, Double> counts = new HashMap<>();
    Map<Function, Double> incoming = new HashMap<>();
    for (Function function : structure.callersFirst()) {
      List<Call> calls = new ArrayList<>();
      boolean recursive = false;
      for (Block block : structure.body(function).order()) {
        for (Instruction instruction : block) {
          if (instruction instanceof Call call
              && call.callee() instanceof Function callee
              && !callee.isDeclaration()) {
            calls.add(call);
            recursive |= callee.equals(function);
          }
        }
      }
      double count = fromOutside(function) + incoming.getOrDefault(function, 0.0);
      count = Math.min(Frequencies.MOST, count);
      counts.put(function, count * (recursive ? Frequencies.TURNS : 1));
      for (Call call : calls) {
        Function callee = (Function) call.callee();
        double more = count * (recursive ? Frequencies.TURNS : 1) * costs.frequency(call.block());
        incoming.put(callee, incoming.getOrDefault(callee, 0.0) + more);
      }
    }
    return counts;
  }

  private static double fromOutside(Function function) {
    if (function.isAddressTaken()) {
      return Frequencies.TURNS;
    }
    if (function.linkage().isLocal()) {
      return 0;
    }
    Function main = function.module().function("main");
    return main == null || main.isDeclaration() || main.equals(function) ? 1 : EXPORTED_BY_PROGRAM;
  }
}
