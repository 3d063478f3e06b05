package org.philog.extractor;

import java.util.List;
import org.philog.ir.Argument;
import org.philog.ir.Block;
import org.philog.ir.Function;
import org.philog.ir.Instruction;

/** What a module defines: {@code schema/entities.dl}. */
final class EntityFacts implements Topic {
  @Override
  public List<String> gives() {
    return List.of(
        "function",
        "declaration",
        "argument",
        "block",
        "entry_block",
        "block_size",
        "instruction",
        "instruction_function",
        "terminator",
        "target_triple",
        "big_endian");
  }

  @Override
  public void extract(String relation, Scope scope, Output out) {
    switch (relation) {
      case "declaration" -> {
        for (Function function : scope.module.functions()) {
          out.rowIf(!scope.hasBody(function), function);
        }
      }
      case "target_triple" -> {
        if (!scope.module.triple().isEmpty()) {
          out.put(scope.module.triple()).end();
        }
      }
      case "big_endian" -> {
        if (scope.module.dataLayout().isBigEndian()) {
          out.end();
        }
      }
      default -> {
        for (Function function : scope.functions) {
          extract(relation, function, out);
        }
      }
    }
  }

  private static void extract(String relation, Function function, Output out) {
    switch (relation) {
      case "function" -> out.put(function).end();
      case "entry_block" -> out.put(function).put(function.entry()).end();
      case "argument" -> {
        for (Argument argument : function.arguments()) {
          out.put(argument).put(function).put(argument.index()).end();
        }
      }
      default -> {
        for (Block block : function.blocks()) {
          extract(relation, block, out);
        }
      }
    }
  }

  private static void extract(String relation, Block block, Output out) {
    switch (relation) {
      case "block" -> out.put(block).put(block.function()).end();
      case "block_size" -> out.put(block).put(block.size()).end();
      case "terminator" -> out.put(block).put(block.terminator()).end();
      case "instruction" -> {
        int n = 0;
        for (Instruction instruction : block) {
          out.put(instruction).put(block).put(n++).end();
        }
      }
      case "instruction_function" -> {
        for (Instruction instruction : block) {
          out.put(instruction).put(block.function()).end();
        }
      }
      default -> throw new AssertionError(relation);
    }
  }
}
