package org.philog.engine.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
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
import org.philog.engine.value.Values;

/**
 * Reads rows from lines of delimited fields.
 *
 * <p>Most lines are plain, and a {@link LineScanner} reads those on any thread. This thread numbers
 * the new symbols, in the order of the file, and decodes every other line, and so every bad one.
 */
final class DelimitedReader {
  /** An option that no directive can spell. Soufflé writes a backslash before a symbol's quote. */
  static final String STRAY_BACKSLASHES = "stray backslashes";

  private final Transfer transfer;
  private final String file;
  private final ChunkInput input;
  private final Values values;
  private final List<Column> columns;
  private final int[] fieldOfColumn;
  private final LineSplitter splitter;
  private final BitSet nesting = new BitSet();
  private final long[] row;

  private Chunk chunk = new Chunk();
  private int at;
  private int line;

  DelimitedReader(Transfer transfer, String file, InputStream in, Values values) {
    this.transfer = transfer;
    this.file = file;
    this.input = new ChunkInput(in);
    this.values = values;
    this.columns = transfer.relation().columns();
    this.fieldOfColumn = transfer.fieldOfColumn();
    this.splitter = new LineSplitter(transfer.delimiter(), transfer.isSet("rfc4180"));
    this.row = new long[columns.size()];
    for (int column = 0; column < row.length; column++) {
      nesting.set(fieldOfColumn[column], columns.get(column).type().isCompound());
    }
  }

  void readInto(RowSink sink, int threads) throws IOException {
    if (!LineScanner.suits(transfer)) {
      while (hasLine()) {
        readAnyLine(sink);
      }
      return;
    }
    try (ReadAhead chunks = new ReadAhead(input, transfer, values.symbols(), threads)) {
      for (Chunk next = chunks.next(); next != null; next = chunks.next()) {
        chunk = next;
        finishChunk(sink);
      }
    }
  }

  private void finishChunk(RowSink sink) throws IOException {
    values.symbols().prefetch(chunk.open, 3, chunk.openSize, 4);
    int open = 0;
    for (int cell = 0; cell < chunk.lines * row.length; cell += row.length) {
      open = finishLine(cell, open, sink);
    }
  }

  /** Settles what is open in the line that starts at a cell, and gives the next line's share. */
  private int finishLine(int cell, int firstOpen, RowSink sink) throws IOException {
    int[] open = chunk.open;
    int end = firstOpen;
    while (end < chunk.openSize && open[end] < cell + row.length) {
      end += 4;
    }
    // The first line may be a header.
    if (line == 0 || (end > firstOpen && open[firstOpen + 2] < 0)) {
      at = line == 0 ? chunk.from : open[firstOpen + 1];
      readAnyLine(sink);
      return end;
    }
    for (int column = 0; column < row.length; column++) {
      row[column] = chunk.cells[cell + column];
    }
    for (int next = firstOpen; next < end; next += 4) {
      row[open[next] - cell] =
          values.symbols().intern(chunk.bytes, open[next + 1], open[next + 2], open[next + 3]);
    }
    line++;
    sink.add(row);
    return end;
  }

  private void readAnyLine(RowSink sink) throws IOException {
    int first = line + 1;
    String text = nextRecord();
    // Elsewhere a carriage return may be part of a symbol.
    int stray = first == 1 || transfer.isSet("rfc4180") ? splitter.unquotedReturn(text) : -1;
    if (stray >= 0) {
      throw error(
          first, text, stray, "lines end in a bare carriage return; save the file with LF or CRLF");
    }
    if ((first == 1 && transfer.isSet("headers")) || isFiller(text)) {
      return;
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
                transfer.isSet(STRAY_BACKSLASHES)
                    ? field.text().replace("\\\"", "\"")
                    : field.text(),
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
    for (Column column : columns) {
      allSymbols &= column.type().kind() == Kind.SYMBOL;
    }
    return !allSymbols || (row.length > 1 && rest.length() == text.length());
  }

  /** The next line, with those that follow while a quoted field is open, less its line end. */
  private String nextRecord() throws IOException {
    String text = nextLine();
    if (splitter.endsInsideQuotes(withoutReturn(text), false)) {
      StringBuilder record = new StringBuilder(text);
      for (boolean open = true;
          open && hasLine();
          open = splitter.endsInsideQuotes(withoutReturn(text), true)) {
        text = nextLine();
        record.append('\n').append(text);
      }
      // A row that ends in CRLF was saved so, with the line ends in its fields.
      text = text.endsWith("\r") ? record.toString().replace("\r\n", "\n") : record.toString();
    }
    return withoutReturn(text);
  }

  private static String withoutReturn(String text) {
    return text.endsWith("\r") ? text.substring(0, text.length() - 1) : text;
  }

  private String nextLine() {
    byte[] bytes = chunk.bytes;
    int from = at;
    boolean ascii = true;
    while (bytes[at] != '\n') {
      ascii &= bytes[at++] > 0;
    }
    int to = at++;
    line++;
    String text =
        ascii ? new String(bytes, from, to - from, ISO_8859_1) : Utf8.decode(bytes, from, to);
    if (text == null
        || (!ascii && line == 1 && text.indexOf(0) >= 0 && !transfer.isSet(STRAY_BACKSLASHES))) {
      throw error(line, "", 0, "this line is not UTF-8 text; save the file as UTF-8");
    }
    return text;
  }

  private boolean hasLine() throws IOException {
    if (at < chunk.to) {
      return true;
    }
    boolean more = input.read(chunk);
    at = chunk.from;
    return more;
  }

  private ProgramException error(int firstLine, String text, int offset, String cause) {
    String before = text.substring(0, Math.min(offset, text.length()));
    int column = before.codePointCount(before.lastIndexOf('\n') + 1, before.length()) + 1;
    int lines = before.length() - before.replace("\n", "").length();
    return new ProgramException(new Location(file, firstLine + lines, column), cause);
  }
}
