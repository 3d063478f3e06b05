package org.philog.engine.io;

import org.philog.engine.schema.Type;
import org.philog.engine.value.Values;

/** Builds and takes apart the values of algebraic types. */
final class Branches {
  private Branches() {}

  static Type.Branch of(Type type, long value, Values values) {
    long tag = type.isEnumeration() ? value : values.records().pool(2).field(value, 0);
    return type.branches().get((int) tag);
  }

  static long[] fields(Type.Branch branch, long value, Values values) {
    int arity = branch.fields().size();
    if (arity == 0) {
      return new long[0];
    }
    long payload = values.records().pool(2).field(value, 1);
    return arity == 1 ? new long[] {payload} : values.records().unpack(payload, arity);
  }

  static long pack(Type.Branch branch, long[] fields, Values values) {
    if (branch.owner().isEnumeration()) {
      return branch.tag();
    }
    long payload = fields.length < 2 ? 0 : values.records().pack(fields);
    return values.records().pack(branch.tag(), fields.length == 1 ? fields[0] : payload);
  }
}
