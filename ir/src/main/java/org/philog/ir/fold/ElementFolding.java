package org.philog.ir.fold;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.ir.AggregateConstant;
import org.philog.ir.ArrayType;
import org.philog.ir.Constant;
import org.philog.ir.IntConstant;
import org.philog.ir.StructType;
import org.philog.ir.Type;
import org.philog.ir.VectorType;

/** Operations that move the elements of vectors and aggregates, whatever those are. */
final class ElementFolding {
  private ElementFolding() {}

  static @Nullable Constant extractValue(Constant aggregate, List<Integer> indices) {
    Constant member = aggregate;
    for (int i = 0; member != null && i < indices.size(); i++) {
      member = member.element(indices.get(i));
    }
    return member;
  }

  static @Nullable Constant insertValue(Constant aggregate, Constant value, List<Integer> indices) {
    if (indices.isEmpty()) {
      return value;
    }
    int index = indices.get(0);
    List<Constant> elements = elements(aggregate);
    if (elements == null) {
      return null;
    }
    Constant member = insertValue(elements.get(index), value, indices.subList(1, indices.size()));
    if (member == null) {
      return null;
    }
    elements.set(index, member);
    return AggregateConstant.of(aggregate.type(), elements);
  }

  static @Nullable Constant extractElement(Constant vector, Constant index) {
    VectorType type = (VectorType) vector.type();
    if (!(index instanceof IntConstant lane)) {
      return null;
    }
    if (isWithin(lane, type)) {
      return vector.element(lane.unsignedLongValue());
    }
    return type.isScalable() ? null : Constant.poison(type.element());
  }

  static @Nullable Constant insertElement(Constant vector, Constant value, Constant index) {
    VectorType type = (VectorType) vector.type();
    if (!(index instanceof IntConstant lane) || type.isScalable()) {
      return null;
    }
    return isWithin(lane, type)
        ? insertValue(vector, value, List.of((int) lane.unsignedLongValue()))
        : Constant.poison(type);
  }

  static @Nullable Constant shuffle(Type type, Constant first, Constant second, Constant mask) {
    List<Constant> sources = elements(first);
    List<Constant> more = elements(second);
    List<Constant> picks = elements(mask);
    if (sources == null || more == null || picks == null) {
      return null;
    }
    sources.addAll(more);
    List<Constant> lanes = new ArrayList<>();
    for (Constant pick : picks) {
      // Older releases give undef for a lane without a pick, and undef may stand for poison.
      lanes.add(
          pick instanceof IntConstant lane
              ? sources.get((int) lane.longValue())
              : Constant.undef(type.scalar()));
    }
    return AggregateConstant.of(type, lanes);
  }

  /** A fresh list of the fields or elements; null if they are unknown or too many. */
  static @Nullable List<Constant> elements(Constant aggregate) {
    if (!ConstantFolder.hasFewElements(aggregate.type())) {
      return null;
    }
    List<Constant> elements = new ArrayList<>();
    for (long i = 0; i < count(aggregate.type()); i++) {
      Constant element = aggregate.element(i);
      if (element == null) {
        return null;
      }
      elements.add(element);
    }
    return elements;
  }

  /** The number of fields or elements; -1 for a scalable vector and for what has none. */
  static long count(Type type) {
    if (type instanceof VectorType vector) {
      return vector.isScalable() ? -1 : vector.length();
    }
    if (type instanceof ArrayType array) {
      return array.length();
    }
    return type instanceof StructType struct ? struct.fields().size() : -1;
  }

  private static boolean isWithin(IntConstant lane, VectorType type) {
    return lane.unsigned().compareTo(BigInteger.valueOf(type.length())) < 0;
  }
}
