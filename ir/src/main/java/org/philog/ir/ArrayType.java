package org.philog.ir;

/** {@code [4 x i32]}. */
public final class ArrayType extends Type {
  private final Type element;
  private final long length;

  ArrayType(Type element, long length) {
    super(
        element.table,
        "[" + Long.toUnsignedString(length) + " x " + element + "]",
        element.depth() + 1);
    this.element = element;
    this.length = length;
  }

  public Type element() {
    return element;
  }

  public long length() {
    return length;
  }

  @Override
  public Type member(long index) {
    return element;
  }
}
