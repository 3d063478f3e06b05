package org.philog.lsp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a stream into messages. LSP4J's reader trusts each length, so one that is wrong costs it all
 * later messages, or its heap. This one starts again at the next header, wherever that stands: no
 * JSON can hold one, as a header ends in a raw line break.
 */
final class Frames {
  static final int LARGEST_BYTES = 64 << 20;

  private static final Pattern HEADER =
      Pattern.compile("(?i)content-length:[ \\t]*(\\d{1,18})[ \\t]*\\r?\\n\\z");
  private static final int LONGEST_HEADER = 64;

  private final InputStream in;

  /** The last bytes, in a ring. */
  private final byte[] recent = new byte[LONGEST_HEADER];

  private long count;

  /** The length in a header that has been read, and whose message has not; otherwise -1. */
  private long announced = -1;

  Frames(InputStream in) {
    this.in = new BufferedInputStream(in);
  }

  /** The next message, or null at the end. One that was cut short or is too large is empty. */
  @Nullable String next() throws IOException {
    while (announced < 0) {
      if (read() < 0) {
        return null;
      }
    }
    // Other headers may follow, up to an empty line.
    for (int length = 0, next = read(); next != '\n' || length > 0; next = read()) {
      if (next < 0) {
        return null;
      }
      length = next == '\n' ? 0 : next == '\r' ? length : length + 1;
    }
    long length = announced;
    announced = -1;
    if (length > LARGEST_BYTES) {
      return "";
    }
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    while (body.size() < length) {
      int next = read();
      if (next < 0) {
        return null;
      } else if (announced >= 0) {
        return "";
      }
      body.write(next);
    }
    return body.toString(UTF_8);
  }

  private int read() throws IOException {
    int next = in.read();
    recent[(int) (count++ % LONGEST_HEADER)] = (byte) next;
    if (next == '\n') {
      int oldest = (int) (count % LONGEST_HEADER);
      String ring = new String(recent, ISO_8859_1);
      Matcher header = HEADER.matcher(ring.substring(oldest) + ring.substring(0, oldest));
      announced = header.find() ? Long.parseLong(header.group(1)) : announced;
    }
    return next;
  }
}
