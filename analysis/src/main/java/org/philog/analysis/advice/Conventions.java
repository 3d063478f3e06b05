package org.philog.analysis.advice;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.engine.check.ColumnConstant;
import org.philog.extractor.IntrinsicNames;

/** Where a column of the library is written otherwise than its users tend to expect. */
final class Conventions {
  private static final Map<String, String> PREDICATES =
      Map.of("=", "eq", "==", "eq", "!=", "ne", "<", "slt", "<=", "sle", ">", "sgt", ">=", "sge");

  private Conventions() {}

  /** Whether a column of numbers counts from 1, where most count from 0. */
  static boolean countsFromOne(ColumnConstant constant) {
    return switch (key(constant)) {
      case "loop_depth.n",
          "trip_count.n",
          "block_size.n",
          "source_location.line",
          "source_line.line",
          "block_location.line",
          "inlined_at.depth" ->
          true;
      default -> false;
    };
  }

  /** What must be written in place of a text, or null if it may be right. */
  static @Nullable String respelt(ColumnConstant constant) {
    String text = constant.text();
    return switch (key(constant)) {
      case "global_name.name", "source_function.name", "source_variable.name" ->
          text.startsWith("@") || text.startsWith("%") ? text.substring(1) : null;
      case "comparison.predicate", "$Compare.predicate" -> PREDICATES.get(text);
      case "intrinsic_call.name" -> {
        String bare = text.startsWith("@") ? text.substring(1) : text;
        String name = IntrinsicNames.withoutTypes(bare.startsWith("llvm.") ? bare : "llvm." + bare);
        yield name.equals(text) ? null : name;
      }
      default ->
          isOperand(constant) && text.matches("ptr @[-\\w.$]+")
              ? text.substring("ptr ".length())
              : null;
    };
  }

  /** The IR's text gives an operand its type, but as an operand a global has none. */
  private static boolean isOperand(ColumnConstant constant) {
    String key = key(constant);
    return switch (key.substring(0, Math.max(0, key.lastIndexOf('.')))) {
      case "operand",
          "def_use",
          "call_argument",
          "called_operand",
          "load",
          "store",
          "memory_access",
          "gep",
          "comparison",
          "cast",
          "select",
          "phi_incoming",
          "return_value" ->
          Entity.in(constant.column().type()).contains(Entity.VARIABLE);
      default -> false;
    };
  }

  private static String key(ColumnConstant constant) {
    return Keywords.key(constant.owner(), constant.column().name());
  }
}
