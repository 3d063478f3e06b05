package org.philog.engine.io;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import org.philog.engine.core.Kind;
import org.philog.engine.schema.Column;
import org.philog.engine.schema.Type;
import org.philog.engine.value.SymbolTable;

/**
 * Reads the plain lines of a chunk: those of short decimals and ASCII symbols between one-byte
 * delimiters. It adds no symbol, so several may run at once and leave the numbering as it is.
 */
final class LineScanner {
  private static final int SAFE_DIGITS = 18;
  private static final long HIGH_BITS = 0x8080808080808080L;

  /** Added to a byte, this leaves its high bit clear only if it is below a space. */
  private static final long BELOW_SPACE = 0x6060606060606060L;

  /** Times the lowest bit of byte n, this has n in its highest byte. */
  private static final long BYTE_NUMBERS = 0x0001020304050607L;

  private static final long EVEN_BYTES = 0x00FF00FF00FF00FFL;
  private static final long EVEN_PAIRS = 0x0000FFFF0000FFFFL;
  private static final int HASH_2 = 31 * 31;
  private static final int HASH_4 = HASH_2 * HASH_2;

  private static final int HASH_8 = (int) ((long) HASH_4 * HASH_4);

  /** The powers of {@link String#hashCode}'s factor, from 0 to 8. */
  private static final int[] POWERS = new int[9];

  static {
    for (int at = 0; at < POWERS.length; at++) {
      POWERS[at] = at == 0 ? 1 : 31 * POWERS[at - 1];
    }
  }

  private final SymbolTable symbols;
  private final boolean[] isSymbol;
  private final boolean[] isSigned;
  private final byte delimiter;
  private final boolean readsWords;

  /** The chunk's bytes, eight to a word and the first in the lowest place. */
  private long[] words = new long[0];

  private int hash;

  LineScanner(Transfer transfer, SymbolTable symbols) {
    List<Column> columns = transfer.relation().columns();
    this.symbols = symbols;
    this.delimiter = (byte) transfer.delimiter().charAt(0);
    this.isSymbol = new boolean[columns.size()];
    this.isSigned = new boolean[columns.size()];
    boolean anySymbol = false;
    for (int column = 0; column < isSymbol.length; column++) {
      isSigned[column] = columns.get(column).type().kind() == Kind.NUMBER;
      isSymbol[column] = columns.get(column).type().kind() == Kind.SYMBOL;
      anySymbol |= isSymbol[column];
    }
    this.readsWords = anySymbol && delimiter == '\t';
  }

  /** Whether a file of this format may have plain lines. */
  static boolean suits(Transfer transfer) {
    List<Column> columns = transfer.relation().columns();
    int[] fieldOfColumn = transfer.fieldOfColumn();
    String delimiter = transfer.delimiter();
    boolean suits =
        !columns.isEmpty()
            && delimiter.length() == 1
            && "\t,;| ".contains(delimiter)
            && !transfer.isSet("rfc4180");
    for (int column = 0; column < columns.size(); column++) {
      Type root = columns.get(column).type().root();
      suits &=
          fieldOfColumn[column] == column
              && (root == Type.NUMBER || root == Type.UNSIGNED || root == Type.SYMBOL);
    }
    return suits;
  }

  void scan(Chunk chunk) {
    if (readsWords) {
      words = words.length < chunk.bytes.length / 8 ? new long[chunk.bytes.length / 8] : words;
      ByteBuffer.wrap(chunk.bytes)
          .order(ByteOrder.LITTLE_ENDIAN)
          .asLongBuffer()
          .get(words, 0, (chunk.to + 7) / 8);
    }
    chunk.lines = 0;
    chunk.openSize = 0;
    for (int at = chunk.from; at < chunk.to; ) {
      at = scanLines(chunk, at);
    }
  }

  /** Takes a few lines at a call, so that the JIT compiles this soon. */
  private int scanLines(Chunk chunk, int start) {
    int firstOpen = chunk.openSize;
    int at = start;
    for (int count = 0; count < 32 && at < chunk.to; count++) {
      int cell = chunk.lines++ * isSymbol.length;
      if (cell + isSymbol.length > chunk.cells.length) {
        chunk.cells = Arrays.copyOf(chunk.cells, 2 * (cell + 16 * isSymbol.length));
      }
      int openBefore = chunk.openSize;
      int next = plainLine(chunk, at, cell);
      if (next < 0) {
        chunk.openSize = openBefore;
        chunk.leaveOpen(cell, at, -1, 0);
        next = chunk.nextLine(at);
      }
      at = next;
    }
    findKnown(chunk, firstOpen);
    return at;
  }

  /** Fills the open cells whose symbols have a number already. */
  private void findKnown(Chunk chunk, int from) {
    int[] open = chunk.open;
    symbols.prefetch(open, from + 3, chunk.openSize, 4);
    int kept = from;
    for (int at = from; at < chunk.openSize; at += 4) {
      long symbol =
          open[at + 2] < 0
              ? -1
              : symbols.find(chunk.bytes, open[at + 1], open[at + 2], open[at + 3]);
      if (symbol >= 0) {
        chunk.cells[open[at]] = symbol;
      } else {
        for (int part = 0; part < 4; part++) {
          open[kept++] = open[at + part];
        }
      }
    }
    chunk.openSize = kept;
  }

  /** Fills the cells and gives the start of the next line, or -1 if this line is not plain. */
  private int plainLine(Chunk chunk, int start, int cell) {
    byte[] bytes = chunk.bytes;
    int next = start;
    for (int column = 0; ; column++) {
      int from = next;
      if (isSymbol[column]) {
        next = symbolEnd(bytes, from);
        chunk.leaveOpen(cell + column, from, next, hash);
      } else {
        byte unit = bytes[next];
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
        if (next == from || next - from > SAFE_DIGITS) {
          return -1;
        }
        chunk.cells[cell + column] = negative ? -value : value;
      }
      if (column == isSymbol.length - 1) {
        return bytes[next] == '\n' ? next + 1 : lineEnd(bytes, next);
      } else if (bytes[next++] != delimiter) {
        return -1;
      }
    }
  }

  /** Passes spare fields and a CRLF. */
  private int lineEnd(byte[] bytes, int from) {
    int next = from;
    while (bytes[next] == delimiter) {
      next = symbolEnd(bytes, next + 1);
    }
    next += bytes[next] == '\r' ? 1 : 0;
    return bytes[next] == '\n' ? next + 1 : -1;
  }

  /** Finds the first byte that no plain symbol holds, and sets the hash of those before it. */
  private int symbolEnd(byte[] bytes, int from) {
    if (readsWords) {
      return symbolEnd(words, from);
    }
    int next = from;
    int sum = 0;
    // Bytes beyond ASCII are negative, and a bracket may hide a comma.
    for (byte unit = bytes[next];
        unit >= ' ' && unit != delimiter && (unit != '[' || delimiter != ',');
        unit = bytes[++next]) {
      sum = 31 * sum + unit;
    }
    hash = sum;
    return next;
  }

  /** The same between tabs, eight bytes at a step. */
  private int symbolEnd(long[] text, int from) {
    int at = from >>> 3;
    long inside = -1L << (8 * from);
    int sum = 0;
    while (true) {
      // Bytes before the symbol become zeros, which add nothing to the hash.
      long word = text[at] & inside;
      // The high bit of each byte that is below a space or beyond ASCII.
      long stops = (~((word & ~HIGH_BITS) + BELOW_SPACE) | word) & HIGH_BITS & inside;
      if (stops != 0) {
        int taken = (int) ((((stops & -stops) >>> 7) * BYTE_NUMBERS) >>> 56);
        hash = taken == 0 ? sum : sum * POWERS[taken] + hashOf(word << (64 - 8 * taken));
        return 8 * at + taken;
      }
      sum = sum * HASH_8 + hashOf(word);
      inside = -1L;
      at++;
    }
  }

  /** The {@link String#hashCode} of eight ASCII characters, by pairs and then by fours. */
  private static int hashOf(long word) {
    long pairs = (word & EVEN_BYTES) * 31 + (word >>> 8 & EVEN_BYTES);
    long fours = (pairs & EVEN_PAIRS) * HASH_2 + (pairs >>> 16 & EVEN_PAIRS);
    return (int) fours * HASH_4 + (int) (fours >>> 32);
  }
}
