package org.philog.engine.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.philog.engine.schema.Column;
import org.philog.engine.schema.Type;
import org.philog.engine.value.Values;

/** Writes rows as lines of delimited fields. */
final class DelimitedWriter implements Consumer<long[]> {
  private static final int LONGEST_NUMBER = 20;

  private final Transfer transfer;
  private final OutputStream out;
  private final Values values;
  private final Type[] types;
  private final byte[] delimiter;
  private final boolean quoting;
  private final byte[] buffer = new byte[1 << 16];
  private int size;

  DelimitedWriter(Transfer transfer, OutputStream out, Values values) {
    this.transfer = transfer;
    this.out = out;
    this.values = values;
    this.delimiter = transfer.delimiter().getBytes(UTF_8);
    this.quoting = transfer.isSet("rfc4180");
    this.types = new Type[transfer.relation().columns().size()];
    for (int column = 0; column < types.length; column++) {
      types[column] = transfer.relation().columns().get(column).type().root();
    }
  }

  void writeLine(String text) {
    put(text.concat("\n").getBytes(UTF_8));
  }

  void writeHeader() {
    List<String> names = new ArrayList<>();
    for (Column column : transfer.relation().columns()) {
      names.add(column.name());
    }
    writeLine(
        transfer
            .options()
            .getOrDefault("attributeNames", String.join(transfer.delimiter(), names)));
  }

  @Override
  public void accept(long[] row) {
    if (types.length == 0) {
      writeLine("()");
      return;
    }
    for (int column = 0; column < types.length; column++) {
      if (column > 0) {
        put(delimiter);
      }
      Type type = types[column];
      long value = row[column];
      if (value >= 0 && (type == Type.NUMBER || type == Type.UNSIGNED)) {
        putDigits(value);
      } else if (quoting && (type == Type.SYMBOL || type.isCompound())) {
        String text =
            type == Type.SYMBOL
                ? values.symbols().text(value)
                : ValueText.compound(type, value, values, true);
        put(("\"" + text.replace("\"", "\"\"") + "\"").getBytes(UTF_8));
      } else {
        put(ValueText.render(type, value, values).getBytes(UTF_8));
      }
    }
    reserve(1);
    buffer[size++] = '\n';
  }

  /** Passes on what is buffered. Like every method here, it throws I/O errors unchecked. */
  void flush() {
    write(buffer, size);
    size = 0;
  }

  private void putDigits(long value) {
    reserve(LONGEST_NUMBER);
    int digits = 1;
    for (long bound = 10; digits < LONGEST_NUMBER - 1 && value >= bound; bound *= 10) {
      digits++;
    }
    long rest = value;
    for (int at = size + digits - 1; at >= size; at--) {
      // The quick compiler calls into the runtime to divide a long, so multiply where that is
      // exact.
      long tenth = rest <= Integer.MAX_VALUE ? (rest * 0xCCCCCCCDL) >>> 35 : rest / 10;
      buffer[at] = (byte) ('0' + (rest - tenth * 10));
      rest = tenth;
    }
    size += digits;
  }

  private void put(byte[] bytes) {
    reserve(bytes.length);
    if (bytes.length == 1) {
      buffer[size++] = bytes[0];
    } else if (bytes.length > buffer.length) {
      write(bytes, bytes.length);
    } else {
      System.arraycopy(bytes, 0, buffer, size, bytes.length);
      size += bytes.length;
    }
  }

  private void reserve(int bytes) {
    if (buffer.length - size < bytes) {
      flush();
    }
  }

  private void write(byte[] bytes, int length) {
    try {
      out.write(bytes, 0, length);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
