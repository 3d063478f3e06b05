package org.philog.analysis.advice;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.philog.engine.schema.Names;
import org.philog.ir.Function;
import org.philog.ir.IrModule;
import org.philog.ir.edit.SlotPromotion;

/**
 * Finds answers that are poor because variables still live in memory, as at {@code -O0}. Analyses
 * of values stop at each load of such a variable.
 */
public final class StackSlots {
  /** How the names of the relations start that follow values round a loop. */
  static final List<String> OF_LOOPS =
      List.of(
          "array_access",
          "array_dimension",
          "array_subscript",
          "backedge_count",
          "block_frequency",
          "carried_dependence",
          "count_",
          "dependence_",
          "exit_",
          "induction_",
          "interchangeable",
          "iteration_dependence",
          "loop_phi",
          "loop_reduction",
          "lsr_",
          "max_trip_count",
          "parallel_loop",
          "recurrence",
          "stride",
          "trip_",
          "why_not_parallel");

  /** The same for those that follow values through any code. */
  static final List<String> OF_VALUES =
      List.of(
          "constant_value",
          "executable",
          "known_",
          "live_",
          "must_alias",
          "never_alias",
          "never_overlap",
          "never_zero",
          "phi_incoming",
          "proved_comparison",
          "scev",
          "spec_",
          "value_expression",
          "value_range");

  private StackSlots() {}

  /** One of these relations, named in full, that the module's slots spoil; or null. */
  public static @Nullable String spoilt(Set<String> relations, IrModule module) {
    for (String name : new TreeSet<>(relations)) {
      boolean isOfLoops = isAmong(name, OF_LOOPS);
      for (Function function :
          isOfLoops || isAmong(name, OF_VALUES) ? module.definitions() : List.<Function>of()) {
        if (SlotPromotion.hasPromotableSlot(function) && (!isOfLoops || function.mayLoop())) {
          return Names.shortName(name);
        }
      }
    }
    return null;
  }

  /** What to tell the user about a relation that is {@link #spoilt}. */
  public static String advice(String relation) {
    return "the module keeps variables in stack slots, which "
        + relation
        + " cannot see through; first run philog opt -p ssa on it";
  }

  private static boolean isAmong(String name, List<String> starts) {
    for (String start : starts) {
      if (name.startsWith(Names.LIBRARY) && name.startsWith(start, Names.LIBRARY.length())) {
        return true;
      }
    }
    return false;
  }
}
