package org.philog.ir;

/** A function's formal parameter. */
public final class Argument extends Value {
  private final Function function;
  private final int index;
  private AttributeSet attributes = AttributeSet.EMPTY;

  Argument(Type type, Function function, int index) {
    super(type);
    this.function = function;
    this.index = index;
  }

  public Function function() {
    return function;
  }

  @Override
  public Function enclosingFunction() {
    return function;
  }

  public int index() {
    return index;
  }

  public AttributeSet attributes() {
    return attributes;
  }

  public void setAttributes(AttributeSet attributes) {
    this.attributes = attributes;
    function.changed();
  }
}
