package org.philog.engine.io;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.philog.engine.eval.Rows;
import org.philog.engine.schema.Column;
import org.philog.engine.schema.Type;
import org.philog.engine.value.Values;

/** Writes a relation as one array, a row to a line. Rows and records are arrays or objects. */
final class JsonWriter implements Consumer<long[]> {
  private record Pending(Type type, long value) {}

  private final List<Column> columns;
  private final boolean objects;
  private final Values values;
  private final DelimitedWriter out;
  private final Deque<Object> work = new ArrayDeque<>();
  private long left;
  private boolean started;

  private JsonWriter(Transfer transfer, long rows, Values values, DelimitedWriter out) {
    this.columns = transfer.relation().columns();
    this.objects = "object".equals(transfer.options().get("format"));
    this.left = rows;
    this.values = values;
    this.out = out;
  }

  static void write(Transfer transfer, Rows rows, Values values, DelimitedWriter out) {
    if (rows.size() == 0) {
      out.writeLine("[]");
    }
    SortedRows.forEach(
        rows,
        transfer.relation().columns().size(),
        new JsonWriter(transfer, rows.size(), values, out));
  }

  @Override
  public void accept(long[] row) {
    StringBuilder line = new StringBuilder(started ? "" : "[");
    started = true;
    push(columns, row);
    while (!work.isEmpty()) {
      Object next = work.pop();
      if (!(next instanceof Pending pending)) {
        line.append(next);
      } else if (pending.type.shape() != Type.Shape.RECORD) {
        String text = ValueText.render(pending.type, pending.value, values);
        line.append(
            isNumber(pending)
                ? text
                : quote(
                    pending.type.isCompound()
                        ? ValueText.compound(pending.type, pending.value, values, true)
                        : text));
      } else if (pending.value == 0) {
        line.append("null");
      } else {
        push(
            pending.type.fields(),
            values.records().unpack(pending.value, pending.type.fields().size()));
      }
    }
    out.writeLine(line.append(--left == 0 ? ']' : ',').toString());
  }

  private void push(List<Column> fields, long[] parts) {
    work.push(objects ? "}" : "]");
    for (int at = fields.size() - 1; at >= 0; at--) {
      work.push(new Pending(fields.get(at).type(), parts[at]));
      work.push((at > 0 ? ", " : "") + (objects ? quote(fields.get(at).name()) + ": " : ""));
    }
    work.push(objects ? "{" : "[");
  }

  /** JSON has no numbers for infinities and NaN, so those are strings. */
  private static boolean isNumber(Pending pending) {
    Type root = pending.type.root();
    return root == Type.NUMBER
        || root == Type.UNSIGNED
        || (root == Type.FLOAT && Double.isFinite(Double.longBitsToDouble(pending.value)));
  }

  private static String quote(String text) {
    return "\"" + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + "\"";
  }
}
