package org.philog.ir;

import java.util.List;

/** {@code attributes #0 = { ... }}. One that is never defined is empty, as in LLVM. */
public final class AttributeGroup {
  private final int number;
  private List<Attribute> attributes = List.of();

  AttributeGroup(int number) {
    this.number = number;
  }

  public int number() {
    return number;
  }

  public List<Attribute> attributes() {
    return attributes;
  }

  /** For readers. */
  public void define(List<Attribute> attributes) {
    this.attributes = List.copyOf(attributes);
  }
}
