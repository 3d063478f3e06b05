package org.philog.analysis.targets;

import org.philog.ir.FloatType;
import org.philog.ir.IntType;
import org.philog.ir.Type;
import org.philog.ir.VectorType;

/**
 * A type as a target file names it: {@code i32}, {@code f64}, {@code ptr}, {@code v4f32}.
 *
 * @param kind 'i', 'f' or 'p'
 * @param lanes 0 for a scalar
 */
record Shape(char kind, int bits, int lanes) {
  private static final int POINTER_BITS = 64;

  /** An aggregate, or a type without values, counts as one register. */
  static Shape of(Type type) {
    int lanes = type instanceof VectorType vector ? vector.length() : 0;
    Type scalar = type.scalar();
    if (scalar instanceof IntType integer) {
      return new Shape('i', integer.bits(), lanes);
    }
    return scalar instanceof FloatType real
        ? new Shape('f', real.bits(), lanes)
        : new Shape('p', POINTER_BITS, lanes);
  }

  boolean isVector() {
    return lanes > 0;
  }

  Shape withLanes(int count) {
    return new Shape(kind, bits, count);
  }

  Shape element() {
    return withLanes(0);
  }

  String name() {
    String scalar = kind == 'p' ? "ptr" : kind + Integer.toString(bits);
    return isVector() ? "v" + lanes + scalar : scalar;
  }

  /** The word that stands for all types like this one. */
  String family() {
    return isVector() ? "vector" : kind == 'f' ? "float" : "integer";
  }
}
