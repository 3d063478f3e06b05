package org.philog.analysis.constants;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.Facts;
import org.philog.analysis.Provider;
import org.philog.analysis.Row;
import org.philog.analysis.RowWriter;
import org.philog.ir.Constant;
import org.philog.ir.PointerType;
import org.philog.ir.Value;
import org.philog.ir.fold.Address;

/** Gives the constant lattice what takes more than logic: numbering, renaming and widening. */
public final class LatticeProvider implements Provider {
  private static final List<String> OF_OBJECTS =
      List.of(
          "constant_bounds",
          "undefined_constant",
          "constant_field",
          "folded_constant",
          "object_constant",
          "object_extent",
          "object_content",
          "function_address",
          "computed_jump");
  private static final List<String> OF_VERSIONS =
      List.of("value_version", "narrowed_use", "narrowed_entry");
  private static final List<String> OF_THRESHOLDS = List.of("widened_cell", "threshold_step");

  /** Each part is made when its first relation is asked for. */
  private static final class Parts implements Facts.Factory<Parts> {
    @Nullable ConstantObjects objects;
    @Nullable Versions versions;
    @Nullable Thresholds thresholds;

    @Override
    public Parts make(Facts facts) {
      return this;
    }
  }

  @Override
  public List<String> gives() {
    List<String> all = new ArrayList<>(OF_OBJECTS);
    all.addAll(OF_VERSIONS);
    all.addAll(OF_THRESHOLDS);
    all.add("object_value");
    return all;
  }

  @Override
  public List<String> needs(String relation) {
    if (OF_OBJECTS.contains(relation)) {
      return List.of();
    }
    if (OF_VERSIONS.contains(relation)) {
      return Versions.NEEDS;
    }
    return OF_THRESHOLDS.contains(relation) ? CellGraph.NEEDS : List.of("fixed_object");
  }

  @Override
  public void provide(String relation, Facts facts, RowWriter out) {
    Parts parts = facts.shared(Parts.class, new Parts());
    if (OF_OBJECTS.contains(relation)) {
      parts.objects = parts.objects != null ? parts.objects : new ConstantObjects(facts);
      parts.objects.write(relation, out);
    } else if (OF_VERSIONS.contains(relation)) {
      parts.versions = parts.versions != null ? parts.versions : new Versions(facts);
      parts.versions.write(relation, out);
    } else if (OF_THRESHOLDS.contains(relation)) {
      parts.thresholds = parts.thresholds != null ? parts.thresholds : new Thresholds(facts);
      parts.thresholds.write(relation, out);
    } else {
      writeObjectValues(facts, out);
    }
  }

  /** Writes a base and an offset as one constant, with the casts that typed pointers need. */
  private static void writeObjectValues(Facts facts, RowWriter out) {
    for (Row row : facts.relation("fixed_object")) {
      Value value = row.value(0);
      Constant constant = row.constant(1);
      if (value.type() instanceof PointerType type) {
        constant = new Address(constant, row.number(2)).toConstant(type);
      }
      out.put(value).putConstant(constant).end();
    }
  }
}
