package org.philog.ir;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/** The text that a module was read from. */
public final class SourceText {
  /**
   * A stretch of the text. It holds a global, the content of a node, an attribute group or, with
   * none of these, a use-list order or a summary entry, which any change may falsify.
   */
  public record Span(
      int start,
      int end,
      @Nullable GlobalValue global,
      @Nullable MetadataNode node,
      @Nullable AttributeGroup group) {}

  private final String name;
  private final byte[] bytes;

  /** Takes over the array. */
  public SourceText(String name, byte[] bytes) {
    this.name = name;
    this.bytes = bytes;
  }

  /** The file's name as the user gave it. */
  public String name() {
    return name;
  }

  /** The text itself, which must not be changed. */
  public byte[] bytes() {
    return bytes;
  }

  /** An error at an offset in the text; at the file as a whole if the offset is negative. */
  public IrException error(int offset, String cause) {
    if (offset < 0) {
      return new IrException(name, 0, 0, cause);
    }
    int line = 1;
    int lineStart = start();
    int end = Math.min(offset, bytes.length);
    for (int i = 0; i < end; i++) {
      if (bytes[i] == '\n') {
        line++;
        lineStart = i + 1;
      }
    }
    String before = new String(bytes, lineStart, Math.max(0, end - lineStart), UTF_8);
    return new IrException(name, line, before.codePointCount(0, before.length()) + 1, cause);
  }

  /** The offset after any byte-order mark. */
  public int start() {
    return bytes.length >= 3
            && bytes[0] == (byte) 0xEF
            && bytes[1] == (byte) 0xBB
            && bytes[2] == (byte) 0xBF
        ? 3
        : 0;
  }
}
