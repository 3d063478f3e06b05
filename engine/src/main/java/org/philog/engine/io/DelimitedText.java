package org.philog.engine.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/** Internal. Writes lines of delimited fields, as in CSV and TSV, in UTF-8. */
public final class DelimitedText {
  private static final int LONGEST_NUMBER = 20;

  private final OutputStream out;
  private final byte[] delimiter;
  private final byte[] buffer = new byte[1 << 16];
  private int size;
  private int fields;

  public DelimitedText(OutputStream out, String delimiter) {
    this.out = out;
    this.delimiter = delimiter.getBytes(UTF_8);
  }

  /** Whether a field of comma-separated text needs quotes. */
  public static boolean needsQuotes(String text) {
    for (int at = 0; at < text.length(); at++) {
      if (",\"\r\n".indexOf(text.charAt(at)) >= 0) {
        return true;
      }
    }
    return false;
  }

  /** Adds a field, bare or quoted as in RFC 4180. */
  public void field(String text, boolean isQuoted) {
    separate();
    put((isQuoted ? "\"" + text.replace("\"", "\"\"") + "\"" : text).getBytes(UTF_8));
  }

  /** Adds a number that is not negative. */
  void field(long number) {
    separate();
    putDigits(number);
  }

  /** Ends the row. One without fields is written as Soufflé does it. */
  public void endRow() {
    if (fields == 0) {
      put("()".getBytes(UTF_8));
    }
    reserve(1);
    buffer[size++] = '\n';
    fields = 0;
  }

  void line(String text) {
    field(text, false);
    endRow();
  }

  private void separate() {
    if (fields++ > 0) {
      put(delimiter);
    }
  }

  /** Passes on what is buffered. Like every method here, it throws I/O errors unchecked. */
  public void flush() {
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
