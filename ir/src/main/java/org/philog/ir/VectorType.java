package org.philog.ir;

/** {@code <4 x i32>} or {@code <vscale x 4 x i32>}. */
public final class VectorType extends Type {
  private final Type element;
  private final int length;
  private final boolean scalable;

  VectorType(Type element, int length, boolean scalable) {
    super(
        element.table,
        (scalable ? "<vscale x " : "<") + Integer.toUnsignedString(length) + " x " + element + ">",
        element.depth() + 1);
    this.element = element;
    this.length = length;
    this.scalable = scalable;
  }

  public Type element() {
    return element;
  }

  /** The number of elements; of a scalable vector, the least number. */
  public int length() {
    return length;
  }

  public boolean isScalable() {
    return scalable;
  }

  @Override
  public Type member(long index) {
    return element;
  }
}
