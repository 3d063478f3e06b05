package org.philog.extractor;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Attachment;
import org.philog.ir.Constant;
import org.philog.ir.DebugRecord;
import org.philog.ir.Function;
import org.philog.ir.GlobalVariable;
import org.philog.ir.Instruction;
import org.philog.ir.MetadataNode;
import org.philog.ir.Value;

/** Places and names in the source, from debug information: {@code schema/source.dl}. */
final class SourceFacts implements Topic {
  @Override
  public List<String> gives() {
    return List.of("source_location", "source_variable", "source_function");
  }

  @Override
  public void extract(String relation, Scope scope, Output out) {
    switch (relation) {
      case "source_location" -> {
        for (Instruction instruction : scope.instructions()) {
          location(instruction, out);
        }
      }
      case "source_variable" -> {
        for (Instruction instruction : scope.instructions()) {
          localVariables(instruction, out);
        }
        for (GlobalVariable global : scope.module.variables()) {
          globalVariables(global, out);
        }
      }
      case "source_function" -> {
        for (Function function : scope.module.functions()) {
          name(function, function.subprogram(), out);
        }
      }
      default -> throw new AssertionError(relation);
    }
  }

  private static void location(Instruction instruction, Output out) {
    MetadataNode location = instruction.debugLocation();
    MetadataNode scope = location == null ? null : location.node("scope");
    MetadataNode file = scope == null ? null : scope.node("file");
    String name = file == null ? null : file.text("filename");
    if (location != null && name != null && location.integer("line", 0) > 0) {
      out.put(instruction).put(name);
      out.put(location.integer("line", 0)).put(location.integer("column", 0)).end();
    }
  }

  private static void localVariables(Instruction instruction, Output out) {
    for (DebugRecord record : DebugRecord.at(instruction)) {
      localVariable(record.value(), record.variable(), out);
    }
  }

  /** A constant is shared by the whole module, so it is no variable's own. */
  private static void localVariable(
      @Nullable Value value, @Nullable MetadataNode variable, Output out) {
    if (value != null && !(value instanceof Constant)) {
      name(value, variable, out);
    }
  }

  private static void globalVariables(GlobalVariable global, Output out) {
    for (Attachment at = global.attachments(); at != null; at = at.next()) {
      if (at.kind().equals("dbg")) {
        name(global, at.node().node("var"), out);
      }
    }
  }

  private static void name(Value value, @Nullable MetadataNode described, Output out) {
    String name = described == null ? null : described.text("name");
    if (name != null && !name.isEmpty()) {
      out.put(value).put(name).end();
    }
  }
}
