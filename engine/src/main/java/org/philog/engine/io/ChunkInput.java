package org.philog.engine.io;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.philog.engine.source.Utf8;

/** Cuts a stream into chunks of whole lines. */
final class ChunkInput {
  static final int LONGEST_LINE = 1 << 30;

  /** Most files are tiny, so a chunk starts small. At its full size it still fits in a cache. */
  private static final int FIRST_SIZE = 1 << 12;

  private static final int FULL_SIZE = 1 << 17;

  private final InputStream in;
  private byte[] rest = new byte[0];
  private int size = FIRST_SIZE;
  private boolean started;
  private boolean ended;

  ChunkInput(InputStream in) {
    this.in = in;
  }

  /** Whether the stream has proved to be long. */
  boolean isLong() {
    return size == FULL_SIZE && !ended;
  }

  /** Fills the chunk with the next lines, without a byte-order mark. False if there are none. */
  boolean read(Chunk chunk) throws IOException {
    int filled = rest.length;
    if (chunk.bytes.length < filled + size) {
      chunk.bytes = new byte[(filled + size + FIRST_SIZE) & ~7];
    }
    System.arraycopy(rest, 0, chunk.bytes, 0, filled);
    int end = 0;
    while (end == 0 && !ended) {
      if (filled == chunk.bytes.length) {
        if (filled >= LONGEST_LINE) {
          throw new IOException("a line is longer than " + LONGEST_LINE + " bytes");
        }
        chunk.bytes = Arrays.copyOf(chunk.bytes, Math.min(LONGEST_LINE, 2 * filled));
      }
      int before = filled;
      filled += in.readNBytes(chunk.bytes, filled, chunk.bytes.length - filled);
      ended = filled < chunk.bytes.length;
      for (int last = filled; last > before && end == 0; last--) {
        end = chunk.bytes[last - 1] == '\n' ? last : 0;
      }
    }
    chunk.from = started ? 0 : Utf8.markLength(chunk.bytes, filled);
    if (ended && filled > Math.max(end, chunk.from)) {
      chunk.bytes[filled++] = '\n';
      end = filled;
    }
    chunk.to = end;
    rest = Arrays.copyOfRange(chunk.bytes, end, ended ? end : filled);
    size = Math.min(FULL_SIZE, 4 * size);
    started = true;
    return end > chunk.from;
  }
}
