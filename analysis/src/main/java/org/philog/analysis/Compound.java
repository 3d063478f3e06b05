package org.philog.analysis;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.engine.io.ValueText;
import org.philog.engine.schema.Branches;
import org.philog.engine.schema.Column;
import org.philog.engine.schema.Names;
import org.philog.engine.schema.Type;
import org.philog.engine.value.Values;
import org.philog.extractor.Symbols;
import org.philog.ir.Value;

/** Internal. A record, or a value of an algebraic type, taken apart. Fields count from 0. */
public final class Compound {
  private final Symbols symbols;
  private final Values values;
  private final long identity;
  private final String branch;
  private final List<Column> columns;
  private final long[] fields;

  Compound(Type type, long value, Symbols symbols, Values values) {
    this.symbols = symbols;
    this.values = values;
    identity = value;
    if (type.shape() == Type.Shape.ALGEBRAIC) {
      Type.Branch taken = Branches.of(type, value, values);
      branch = Names.shortName(taken.name());
      columns = taken.fields();
      fields = Branches.fields(taken, value, values);
    } else {
      branch = "";
      columns = type.fields();
      fields = value == 0 ? new long[0] : values.records().unpack(value, columns.size());
    }
  }

  /** The branch's name without its {@code $}; empty for a record. */
  public String branch() {
    return branch;
  }

  /** Within one analysis, two values of one type are equal just if these numbers are. */
  public long identity() {
    return identity;
  }

  public boolean isNil() {
    return branch.isEmpty() && fields.length == 0;
  }

  public Compound compound(int field) {
    return new Compound(columns.get(field).type(), fields[field], symbols, values);
  }

  public long number(int field) {
    return fields[field];
  }

  public double real(int field) {
    return Double.longBitsToDouble(fields[field]);
  }

  public String text(int field) {
    return ValueText.render(columns.get(field).type(), fields[field], values);
  }

  /** What a symbol names in the module, or null. */
  public @Nullable Value value(int field) {
    return symbols.value(fields[field]);
  }
}
