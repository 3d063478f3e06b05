package org.philog.ir;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A literal struct, or a named one, which is opaque until it gets its fields. */
public final class StructType extends Type {
  private final boolean named;
  private List<Type> fields = List.of();
  private boolean packed;
  private boolean opaque = true;

  StructType(Types table, String spelling) {
    super(table, "%" + spelling, 0);
    named = true;
  }

  StructType(Types table, List<Type> fields, boolean packed) {
    super(table, text(fields, packed), Types.deepest(fields) + 1);
    this.fields = List.copyOf(fields);
    this.packed = packed;
    named = false;
    opaque = false;
  }

  private static String text(List<Type> fields, boolean packed) {
    String body = fields.isEmpty() ? "{}" : "{ " + Types.join(fields) + " }";
    return packed ? "<" + body + ">" : body;
  }

  /** Gives an opaque struct its fields. */
  public void define(List<Type> fields, boolean packed) {
    if (!opaque) {
      throw new IllegalStateException(this + " already has fields");
    }
    this.fields = List.copyOf(fields);
    this.packed = packed;
    opaque = false;
  }

  public List<Type> fields() {
    return fields;
  }

  public boolean isNamed() {
    return named;
  }

  public boolean isPacked() {
    return packed;
  }

  public boolean isOpaque() {
    return opaque;
  }

  @Override
  public @Nullable Type member(long index) {
    return index >= 0 && index < fields.size() ? fields.get((int) index) : null;
  }
}
