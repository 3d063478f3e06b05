package org.philog.engine.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import org.jspecify.annotations.Nullable;

/** The one encoding of rule files and fact files. */
public final class Utf8 {
  private Utf8() {}

  /** The text of a slice, or null if it is not UTF-8. */
  public static @Nullable String decode(byte[] bytes, int from, int to) {
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes, from, to - from)).toString();
    } catch (CharacterCodingException e) {
      return null;
    }
  }

  /** The length of the byte-order mark at the start of the first {@code size} bytes: 3 or 0. */
  public static int markLength(byte[] bytes, int size) {
    return size >= 3
            && bytes[0] == (byte) 0xEF
            && bytes[1] == (byte) 0xBB
            && bytes[2] == (byte) 0xBF
        ? 3
        : 0;
  }
}
