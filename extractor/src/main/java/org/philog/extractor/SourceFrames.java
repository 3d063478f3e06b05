package org.philog.extractor;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Function;
import org.philog.ir.Instruction;
import org.philog.ir.MetadataNode;

/** Where functions stand in the source, and where they were inlined: {@code source_names.dl}. */
final class SourceFrames implements Topic {
  /** Bounds the walks over metadata, which in bad IR may form a cycle. */
  private static final int LONGEST_CHAIN = 10_000;

  @Override
  public List<String> gives() {
    return List.of("source_frame", "function_location");
  }

  @Override
  public void extract(String relation, Scope scope, Output out) {
    if (relation.equals("source_frame")) {
      for (Instruction instruction : scope.instructions()) {
        frames(instruction, out);
      }
      return;
    }
    for (Function function : scope.module.functions()) {
      MetadataNode subprogram = function.subprogram();
      if (subprogram != null && subprogram.integer("line", 0) > 0) {
        out.put(function).put(fileOf(subprogram)).put(subprogram.integer("line", 0)).end();
      }
    }
  }

  private static void frames(Instruction instruction, Output out) {
    MetadataNode location = instruction.debugLocation();
    for (int depth = 0; location != null && depth < LONGEST_CHAIN; depth++) {
      MetadataNode scope = location.node("scope");
      out.put(instruction).put(depth).put(functionOf(scope)).put(fileOf(scope));
      out.put(location.integer("line", 0)).put(location.integer("column", 0)).end();
      location = location.node("inlinedAt");
    }
  }

  private static String functionOf(@Nullable MetadataNode scope) {
    for (int step = 0; scope != null && step < LONGEST_CHAIN; step++) {
      if (scope.kind().equals("DISubprogram")) {
        return text(scope, "name");
      }
      scope = scope.node("scope");
    }
    return "";
  }

  private static String fileOf(@Nullable MetadataNode scope) {
    return text(scope == null ? null : scope.node("file"), "filename");
  }

  private static String text(@Nullable MetadataNode node, String field) {
    String text = node == null ? null : node.text(field);
    return text == null ? "" : text;
  }
}
