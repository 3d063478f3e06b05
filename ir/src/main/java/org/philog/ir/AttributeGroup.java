package org.philog.ir;

import java.util.List;

/** {@code attributes #0 = { ... }}. One that is never defined is empty, as in LLVM. */
public final class AttributeGroup {
  private final int number;
  private boolean changed;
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

  /** Takes an attribute from everything that uses this group. Another must remain. */
  public void remove(String name) {
    List<Attribute> kept = new AttributeSet(attributes, List.of()).without(name).direct();
    changed |= kept.size() != attributes.size();
    attributes = kept;
  }

  /** Whether this differs from the text that it was read from. */
  public boolean isChanged() {
    return changed;
  }
}
