package org.philog.proof.encode;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.philog.ir.ArrayType;
import org.philog.ir.DataLayout;
import org.philog.ir.FloatType;
import org.philog.ir.IntType;
import org.philog.ir.PointerType;
import org.philog.ir.StructType;
import org.philog.ir.Type;
import org.philog.ir.VectorType;
import org.philog.proof.smt.Undecided;

/** How types split into lanes. */
final class Shapes {
  private static final int MOST_LANES = 1024;
  private static final int MOST_BITS = 1 << 16;

  /** A scalar within a type, and its place in memory. */
  record Part(Type type, long offset) {}

  private final DataLayout layout;

  Shapes(DataLayout layout) {
    this.layout = layout;
  }

  List<Part> parts(Type type) {
    List<Part> parts = new ArrayList<>();
    collect(type, 0, parts, new int[1]);
    return parts;
  }

  private void collect(Type type, long offset, List<Part> parts, int[] visited) {
    if (parts.size() >= MOST_LANES || visited[0]++ > 8 * MOST_LANES) {
      throw Undecided.notModelled("a value of more than " + MOST_LANES + " elements");
    }
    if (type instanceof StructType struct && !struct.isOpaque()) {
      for (int i = 0; i < struct.fields().size(); i++) {
        collect(struct.fields().get(i), offset + layout.fieldOffset(struct, i), parts, visited);
      }
    } else if (type instanceof ArrayType array) {
      for (long i = 0; i < array.length(); i++) {
        collect(array.element(), offset + i * layout.allocSize(array.element()), parts, visited);
      }
    } else if (type instanceof VectorType vector && !vector.isScalable()) {
      for (long i = 0; i < vector.length(); i++) {
        collect(vector.element(), offset + i * width(vector.element()) / 8, parts, visited);
      }
    } else if (!type.isVoid()) {
      parts.add(new Part(type, offset));
    }
  }

  int width(Type scalar) {
    if (scalar instanceof IntType integer && integer.bits() <= MOST_BITS) {
      return integer.bits();
    }
    if (scalar instanceof FloatType real) {
      return real.bits();
    }
    if (scalar instanceof PointerType pointer
        && pointer.addressSpace() == 0
        && layout.pointerBits(0) == layout.indexBits(0)) {
      return layout.pointerBits(0);
    }
    throw Undecided.notModelled("the type " + scalar);
  }

  /** The number of lanes before the member that {@code extractvalue} would take. */
  int start(Type aggregate, List<Integer> indices) {
    int start = 0;
    Type type = aggregate;
    for (int index : indices) {
      for (int i = 0; i < index; i++) {
        start += parts(Objects.requireNonNull(type.member(i))).size();
      }
      type = Objects.requireNonNull(type.member(index));
    }
    return start;
  }

  /** The same text for types of two modules that hold the same values. */
  String signature(Type type) {
    return parts(type).toString();
  }
}
