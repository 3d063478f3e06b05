package org.philog.engine.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.philog.engine.core.Kind;
import org.philog.engine.core.Location;
import org.philog.engine.eval.RowSink;
import org.philog.engine.schema.Column;
import org.philog.engine.schema.Type;
import org.philog.engine.source.ProgramException;
import org.philog.engine.source.Utf8;
import org.philog.engine.syntax.Strings;
import org.philog.engine.value.SymbolTable;
import org.philog.engine.value.Values;

/**
 * Reads rows from lines of delimited fields.
 *
 * <p>Most lines hold only short decimals and ASCII symbols between one-byte delimiters, and those
 * are read in one pass over the buffer. Any other line, and so every bad one, is decoded first.
 */
final class DelimitedReader {
  /** An option that no directive can spell. */
  static final String STRAY_BACKSLASHES = "stray backslashes";

  private static final int LONGEST_LINE = 1 << 30;
  private static final int SAFE_DIGITS = 18;

  private final Transfer transfer;
  private final String file;
  private final InputStream in;
  private final Values values;
  private final SymbolTable symbols;
  private final List<Column> columns;
  private final int[] fieldOfColumn;
  private final LineSplitter splitter;
  private final boolean[] isSymbol;
  private final boolean[] isSigned;
  private final BitSet nesting = new BitSet();
  private final byte delimiter;
  private final long[] row;
  private byte[] buffer = new byte[1 << 16];
  private int at;
  private int size;

  /** The bytes before this are whole lines, the last of which ends in a line feed. */
  private int complete;

  private int line;

  DelimitedReader(Transfer transfer, String file, InputStream in, Values values) {
    this.transfer = transfer;
    this.file = file;
    this.in = in;
    this.values = values;
    this.symbols = values.symbols();
    this.columns = transfer.relation().columns();
    this.fieldOfColumn = transfer.fieldOfColumn();
    this.splitter = new LineSplitter(transfer.delimiter(), transfer.isSet("rfc4180"));
    this.delimiter = (byte) transfer.delimiter().charAt(0);
    this.row = new long[columns.size()];
    this.isSymbol = new boolean[columns.size()];
    this.isSigned = new boolean[columns.size()];
    for (int column = 0; column < row.length; column++) {
      nesting.set(fieldOfColumn[column], columns.get(column).type().isCompound());
      isSigned[column] = columns.get(column).type().kind() == Kind.NUMBER;
      isSymbol[column] = columns.get(column).type().kind() == Kind.SYMBOL;
    }
  }

  void readInto(RowSink sink) throws IOException {
    boolean plain = isPlain();
    if (!hasLine()) {
      return;
    }
    at = Utf8.markLength(buffer, size);
    if (transfer.isSet("headers")) {
      nextRecord();
    }
    while (hasLine()) {
      if (!plain || !readPlainLines(sink)) {
        readAnyLine(sink);
      }
    }
  }

  private boolean isPlain() {
    String text = transfer.delimiter();
    boolean plain =
        row.length > 0
            && text.length() == 1
            && "\t,;| ".contains(text)
            && !transfer.isSet("rfc4180");
    for (int column = 0; column < row.length; column++) {
      Type root = columns.get(column).type().root();
      plain &=
          fieldOfColumn[column] == column
              && (root == Type.NUMBER || root == Type.UNSIGNED || root == Type.SYMBOL);
    }
    return plain;
  }

  /** Reads a few lines at a call, so that the JIT compiles this soon. False at a line it cannot. */
  private boolean readPlainLines(RowSink sink) {
    for (int count = 0; count < 16 && at < complete; count++) {
      int next = plainLine(buffer, at);
      if (next < 0) {
        return false;
      }
      at = next;
      line++;
      sink.add(row);
    }
    return true;
  }

  /** Fills the row and gives the start of the next line, or -1 if this line is not plain. */
  private int plainLine(byte[] bytes, int start) {
    int next = start;
    for (int column = 0; ; column++) {
      int from = next;
      byte unit = bytes[next];
      if (isSymbol[column]) {
        // Bytes beyond ASCII are negative, and a bracket may hide a comma.
        while (unit >= ' ' && unit != delimiter && (unit != '[' || delimiter != ',')) {
          unit = bytes[++next];
        }
        if (unit != delimiter && unit != '\n' && unit != '\r') {
          return -1;
        }
        row[column] = next == from ? 0 : symbols.intern(bytes, from, next);
      } else {
        boolean negative = unit == '-' && isSigned[column];
        if (negative) {
          unit = bytes[++next];
          from++;
        }
        long value = 0;
        while (unit >= '0' && unit <= '9') {
          value = value * 10 + (unit - '0');
          unit = bytes[++next];
        }
        if (next - from > SAFE_DIGITS) {
          return -1;
        }
        row[column] = negative ? -value : value;
      }
      if (next == from) {
        return -1;
      } else if (column == row.length - 1) {
        return unit == '\n' ? next + 1 : unit == '\r' && bytes[next + 1] == '\n' ? next + 2 : -1;
      } else if (unit != delimiter) {
        return -1;
      }
      next++;
    }
  }

  private void readAnyLine(RowSink sink) throws IOException {
    int first = line + 1;
    String text = nextRecord();
    if (isFiller(text)) {
      return;
    }
    if (text.indexOf('\r') >= 0
        && text.indexOf('\n') < 0
        && first == 1
        && !transfer.isSet("rfc4180")) {
      throw error(
          first,
          text,
          text.indexOf('\r'),
          "lines end in a bare carriage return; save the file with LF or CRLF");
    }
    List<LineSplitter.Field> fields;
    try {
      fields = splitter.split(text, nesting);
    } catch (BadValue e) {
      throw error(first, text, e.offset(), e.reason());
    }
    for (int column = 0; column < row.length; column++) {
      if (fieldOfColumn[column] >= fields.size()) {
        throw error(
            first,
            text,
            text.length(),
            "this row has "
                + fields.size()
                + (fields.size() == 1 ? " field" : " fields")
                + ", too few for "
                + transfer.relation().signature()
                + "; fields are separated by "
                + Strings.quote(transfer.delimiter()));
      }
      LineSplitter.Field field = fields.get(fieldOfColumn[column]);
      try {
        Type type = columns.get(column).type();
        row[column] =
            ValueParser.parse(
                type,
                transfer.isSet(STRAY_BACKSLASHES) ? mended(type, field.text()) : field.text(),
                values);
      } catch (BadValue e) {
        throw error(
            first,
            text,
            field.offset() + e.offset(),
            e.reason()
                + " in column "
                + columns.get(column).name()
                + " of "
                + transfer.relation().shortName()
                + (field.text().startsWith("\"") ? "; quoted fields need rfc4180=true" : ""));
      }
    }
    sink.add(row);
  }

  /** Whether a line holds only delimiters and spaces, and cannot be a row of empty symbols. */
  private boolean isFiller(String text) {
    String rest = text.replace(transfer.delimiter(), "");
    if (row.length == 0 || !rest.isBlank()) {
      return false;
    }
    boolean allSymbols = true;
    for (boolean symbol : isSymbol) {
      allSymbols &= symbol;
    }
    return !allSymbols || (row.length > 1 && rest.length() == text.length());
  }

  /** Soufflé escapes a quote even outside records, and a backslash not even inside them. */
  private static String mended(Type type, String field) {
    return type.isCompound()
        ? field.replace("\\", "\\\\").replace("\\\\\"", "\\\"")
        : field.replace("\\\"", "\"");
  }

  /** The next line, with those that follow while a quoted field is open. */
  private String nextRecord() throws IOException {
    String text = nextLine();
    if (!splitter.endsInsideQuotes(text, false)) {
      return text;
    }
    StringBuilder record = new StringBuilder(text);
    for (boolean open = true; open && hasLine(); open = splitter.endsInsideQuotes(text, true)) {
      text = nextLine();
      record.append('\n').append(text);
    }
    return record.toString();
  }

  private String nextLine() {
    int from = at;
    boolean ascii = true;
    while (buffer[at] != '\n') {
      ascii &= buffer[at++] > 0;
    }
    int to = at > from && buffer[at - 1] == '\r' ? at - 1 : at;
    at++;
    line++;
    String text =
        ascii ? new String(buffer, from, to - from, UTF_8) : Utf8.decode(buffer, from, to);
    if (text == null || (!ascii && line == 1 && text.indexOf(0) >= 0)) {
      throw error(line, "", 0, "this line is not UTF-8 text; save the file as UTF-8");
    }
    return text;
  }

  private boolean hasLine() throws IOException {
    if (at < complete) {
      return true;
    }
    size -= at;
    System.arraycopy(buffer, at, buffer, 0, size);
    at = 0;
    complete = 0;
    while (complete == 0) {
      if (size == LONGEST_LINE) {
        throw error(line + 1, "", 0, "this line is longer than " + LONGEST_LINE + " bytes");
      } else if (size == buffer.length) {
        buffer = Arrays.copyOf(buffer, size * 2);
      }
      int read = in.read(buffer, size, buffer.length - size);
      if (read < 0 && size == Utf8.markLength(buffer, size)) {
        return false;
      } else if (read < 0) {
        buffer[size] = '\n';
        read = 1;
      }
      for (int last = size + read; last > size && complete == 0; last--) {
        complete = buffer[last - 1] == '\n' ? last : 0;
      }
      size += read;
    }
    return true;
  }

  private ProgramException error(int firstLine, String text, int offset, String cause) {
    String before = text.substring(0, Math.min(offset, text.length()));
    int column = before.codePointCount(before.lastIndexOf('\n') + 1, before.length()) + 1;
    int lines = before.length() - before.replace("\n", "").length();
    return new ProgramException(new Location(file, firstLine + lines, column), cause);
  }
}
