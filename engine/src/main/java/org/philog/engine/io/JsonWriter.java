package org.philog.engine.io;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.philog.engine.eval.Rows;
import org.philog.engine.schema.Column;
import org.philog.engine.schema.Type;
import org.philog.engine.value.Values;

/** Writes a relation as one array, a row to a line. Rows and records are arrays or objects. */
final class JsonWriter implements Consumer<long[]> {
  /** A value to write, or with no field the end of a record. */
  private record Pending(@Nullable Column field, long value) {}

  private final List<Column> columns;
  private final boolean objects;
  private final Values values;
  private final JsonGenerator json;

  /** In place of the call stack, because a list is as deep as it is long. */
  private final Deque<Pending> work = new ArrayDeque<>();

  private JsonWriter(Transfer transfer, Values values, JsonGenerator json) {
    this.columns = transfer.relation().columns();
    this.objects = "object".equals(transfer.options().get("format"));
    this.values = values;
    this.json = json;
  }

  static void write(Transfer transfer, Rows rows, Values values, OutputStream out)
      throws IOException {
    try (JsonGenerator json = JsonText.writer(out, 1, "")) {
      json.writeStartArray();
      SortedRows.forEach(
          rows, transfer.relation().columns().size(), new JsonWriter(transfer, values, json));
      json.writeEndArray();
      json.writeRaw('\n');
    }
  }

  @Override
  public void accept(long[] row) {
    try {
      begin(columns, row);
      while (!work.isEmpty()) {
        Pending next = work.pop();
        if (next.field() != null) {
          write(next.field(), next.value());
        } else if (objects) {
          json.writeEndObject();
        } else {
          json.writeEndArray();
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void begin(List<Column> fields, long[] parts) throws IOException {
    if (objects) {
      json.writeStartObject();
    } else {
      json.writeStartArray();
    }
    work.push(new Pending(null, 0));
    for (int at = fields.size() - 1; at >= 0; at--) {
      work.push(new Pending(fields.get(at), parts[at]));
    }
  }

  private void write(Column field, long value) throws IOException {
    Type type = field.type();
    if (objects) {
      json.writeFieldName(field.name());
    }
    if (type.shape() == Type.Shape.RECORD && value == 0) {
      json.writeNull();
    } else if (type.shape() == Type.Shape.RECORD) {
      begin(type.fields(), values.records().unpack(value, type.fields().size()));
    } else if (type.isCompound()) {
      json.writeString(ValueText.compound(type, value, values, true));
    } else if (type.root() == Type.SYMBOL) {
      json.writeString(values.symbols().text(value));
    } else {
      JsonText.writeNumber(ValueText.render(type, value, values), json);
    }
  }
}
