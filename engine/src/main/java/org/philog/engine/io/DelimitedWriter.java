package org.philog.engine.io;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.philog.engine.schema.Column;
import org.philog.engine.schema.Type;
import org.philog.engine.value.Values;

/** Writes a relation's rows as lines of delimited fields. */
final class DelimitedWriter implements Consumer<long[]> {
  private final Transfer transfer;
  private final DelimitedText out;
  private final Values values;
  private final Type[] types;
  private final boolean quoting;

  DelimitedWriter(Transfer transfer, DelimitedText out, Values values) {
    this.transfer = transfer;
    this.out = out;
    this.values = values;
    this.quoting = transfer.isSet("rfc4180");
    this.types = new Type[transfer.relation().columns().size()];
    for (int column = 0; column < types.length; column++) {
      types[column] = transfer.relation().columns().get(column).type().root();
    }
  }

  void writeHeader() {
    List<String> names = new ArrayList<>();
    for (Column column : transfer.relation().columns()) {
      names.add(column.name());
    }
    out.line(
        transfer
            .options()
            .getOrDefault("attributeNames", String.join(transfer.delimiter(), names)));
  }

  @Override
  public void accept(long[] row) {
    for (int column = 0; column < types.length; column++) {
      Type type = types[column];
      long value = row[column];
      if (value >= 0 && (type == Type.NUMBER || type == Type.UNSIGNED)) {
        out.field(value);
      } else if (type.isCompound()) {
        out.field(ValueText.compound(type, value, values, quoting), quoting);
      } else {
        out.field(ValueText.render(type, value, values), quoting && type == Type.SYMBOL);
      }
    }
    out.endRow();
  }
}
