package org.philog.extractor;

import java.util.List;
import org.philog.ir.IntType;
import org.philog.ir.StructType;
import org.philog.ir.Type;

/** Internal. Types as {@code schema/values.dl} gives them. */
public final class ValueBits {
  /** A struct with more fields is one value. */
  private static final int MAX_FIELDS = 16;

  private ValueBits() {}

  /** The width of an integer of up to 64 bits, 0 for a pointer, and -1 for any other type. */
  public static int of(Type type) {
    if (type instanceof IntType integer) {
      return integer.bits() <= Long.SIZE ? integer.bits() : -1;
    }
    return type.isPointer() ? 0 : -1;
  }

  /** The greatest signed number of a width. */
  public static long greatest(int bits) {
    return ~(-1L << (bits - 1));
  }

  /** The fields that are followed one by one; none for a large struct or any other type. */
  public static List<Type> fields(Type type) {
    return type instanceof StructType struct && struct.fields().size() <= MAX_FIELDS
        ? struct.fields()
        : List.of();
  }
}
