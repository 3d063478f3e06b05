package org.philog.analysis.constants;

import java.util.List;
import org.philog.analysis.Facts;
import org.philog.analysis.Provider;
import org.philog.analysis.Row;
import org.philog.analysis.RowWriter;
import org.philog.ir.Constant;
import org.philog.ir.PointerType;
import org.philog.ir.Value;
import org.philog.ir.fold.Address;

/** Writes a base and an offset as one constant, with the casts that typed pointers need. */
public final class ObjectValues implements Provider {
  @Override
  public List<String> gives() {
    return List.of("object_value");
  }

  @Override
  public List<String> needs(String relation) {
    return List.of("fixed_object");
  }

  @Override
  public void provide(String relation, Facts facts, RowWriter out) {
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
