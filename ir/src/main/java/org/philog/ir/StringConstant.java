package org.philog.ir;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import org.jspecify.annotations.Nullable;

/** An array of bytes written {@code c"text\00"}. */
public final class StringConstant extends Constant {
  /** One char for each byte. */
  private final String content;

  private StringConstant(Type type, String content) {
    super(type, NO_OPERANDS);
    this.content = content;
  }

  public static StringConstant of(Types types, byte[] bytes) {
    String content = new String(bytes, ISO_8859_1);
    return (StringConstant)
        unique(new StringConstant(types.array(types.integer(8), bytes.length), content), content);
  }

  public byte[] bytes() {
    return content.getBytes(ISO_8859_1);
  }

  @Override
  public @Nullable Constant element(long index) {
    return elementType(index) instanceof IntType element
        ? IntConstant.of(element, content.charAt((int) index))
        : null;
  }

  @Override
  public void appendReference(StringBuilder text) {
    text.append('c').append(Names.quote(bytes()));
  }
}
