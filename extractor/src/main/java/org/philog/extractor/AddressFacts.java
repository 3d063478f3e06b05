package org.philog.extractor;

import java.util.List;
import org.philog.ir.DataLayout;
import org.philog.ir.GetElementPtr;
import org.philog.ir.StructType;
import org.philog.ir.Type;

/** What a {@code getelementptr} computes, from {@code schema/memory.dl}. */
final class AddressFacts implements Topic {
  @Override
  public List<String> gives() {
    return List.of("gep", "gep_offset", "gep_index", "gep_constant_offset", "gep_field");
  }

  @Override
  public void extract(String relation, Scope scope, Output out) {
    for (GetElementPtr gep : scope.instructions(GetElementPtr.class)) {
      switch (relation) {
        case "gep" -> out.put(gep).put(gep.pointer()).put(gep.sourceType()).end();
        case "gep_field" -> fields(gep, out);
        default -> offsets(relation, gep, scope.module.dataLayout(), out);
      }
    }
  }

  private static void offsets(String relation, GetElementPtr gep, DataLayout layout, Output out) {
    DataLayout.Offset offset = layout.offset(gep);
    if (offset == null) {
      return;
    }
    if (relation.equals("gep_index")) {
      int n = 0;
      for (DataLayout.ScaledIndex scaled : offset.variable()) {
        out.put(gep).put(n++).put(scaled.index()).put(scaled.scale()).end();
      }
    } else if (relation.equals("gep_offset") || offset.variable().isEmpty()) {
      out.put(gep).put(offset.constant()).end();
    }
  }

  private static void fields(GetElementPtr gep, Output out) {
    Type type = gep.sourceType();
    for (int n = 2; n < gep.operandCount() && type != null; n++) {
      long field = type instanceof StructType ? GetElementPtr.fieldNumber(gep.operand(n)) : 0;
      if (type instanceof StructType) {
        out.put(gep).put(n).put(type).put(field).end();
      }
      type = type.member(field);
    }
  }
}
