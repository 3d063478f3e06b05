package org.philog.engine.schema;

import org.philog.engine.value.Values;

/** Builds and takes apart the values of algebraic types. */
public final class Branches {
  private Branches() {}

  public static Type.Branch of(Type type, long value, Values values) {
    long tag = type.isEnumeration() ? value : values.records().pool(2).field(value, 0);
    return type.branches().get((int) tag);
  }

  public static long[] fields(Type.Branch branch, long value, Values values) {
    int arity = branch.fields().size();
    if (arity == 0) {
      return new long[0];
    }
    long payload = values.records().pool(2).field(value, 1);
    return arity == 1 ? new long[] {payload} : values.records().unpack(payload, arity);
  }

  public static long pack(Type.Branch branch, long[] fields, Values values) {
    if (branch.owner().isEnumeration()) {
      return branch.tag();
    }
    long payload = fields.length < 2 ? 0 : values.records().pack(fields);
    return values.records().pack(branch.tag(), fields.length == 1 ? fields[0] : payload);
  }
}
