package org.philog.engine.lower;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Kind;
import org.philog.engine.schema.Branches;
import org.philog.engine.schema.Column;
import org.philog.engine.schema.Names;
import org.philog.engine.schema.Type;
import org.philog.engine.value.FunctorFailure;
import org.philog.engine.value.Values;

/**
 * Values as a user's functor sees them, in classes of the JDK alone. A record is the list of its
 * fields, or null for nil. A branch is the list of its name and its fields.
 */
final class JavaValues {
  private static final int DEEPEST = 1000;

  private JavaValues() {}

  static Class<?> classOf(Type type) {
    if (type.isCompound()) {
      return List.class;
    }
    return type.kind() == Kind.SYMBOL
        ? String.class
        : type.kind() == Kind.FLOAT ? double.class : long.class;
  }

  static @Nullable Object toJava(Type type, long value, Values values, int depth) {
    checkDepth(depth);
    if (type.kind() == Kind.SYMBOL) {
      return values.symbols().text(value);
    } else if (type.kind() == Kind.FLOAT) {
      return Double.longBitsToDouble(value);
    } else if (!type.isCompound()) {
      return value;
    } else if (type.shape() == Type.Shape.RECORD && value == 0) {
      return null;
    }
    List<@Nullable Object> parts = new ArrayList<>();
    Type.Branch branch =
        type.shape() == Type.Shape.RECORD ? null : Branches.of(type, value, values);
    List<Column> fields = branch == null ? type.fields() : branch.fields();
    long[] bits =
        branch == null
            ? values.records().unpack(value, fields.size())
            : Branches.fields(branch, value, values);
    if (branch != null) {
      parts.add(Names.shortName(branch.name()));
    }
    for (int at = 0; at < bits.length; at++) {
      parts.add(toJava(fields.get(at).type(), bits[at], values, depth + 1));
    }
    return parts;
  }

  /** Fails with an {@link IllegalArgumentException} if the object is no value of the type. */
  static long fromJava(Type type, @Nullable Object value, Values values, int depth) {
    checkDepth(depth);
    Class<?> wanted = classOf(type);
    if (wanted == String.class && value instanceof String text) {
      return values.symbols().intern(text);
    } else if (wanted == double.class && value instanceof Number number) {
      return Double.doubleToRawLongBits(number.doubleValue());
    } else if (wanted == long.class && (value instanceof Long || value instanceof Integer)) {
      return ((Number) value).longValue();
    } else if (type.shape() == Type.Shape.RECORD && value == null) {
      return 0;
    } else if (type.shape() == Type.Shape.RECORD
        && value instanceof List<?> parts
        && parts.size() == type.fields().size()) {
      return values.records().pack(fields(type.fields(), parts, values, depth));
    } else if (value instanceof List<?> parts && !parts.isEmpty()) {
      Type.Branch branch = type.branch(String.valueOf(parts.get(0)));
      if (branch != null && parts.size() == branch.fields().size() + 1) {
        return Branches.pack(
            branch, fields(branch.fields(), parts.subList(1, parts.size()), values, depth), values);
      }
    }
    throw new IllegalArgumentException(
        "it gave " + value + " where a value of type " + type + " belongs");
  }

  private static long[] fields(List<Column> fields, List<?> parts, Values values, int depth) {
    long[] bits = new long[fields.size()];
    for (int at = 0; at < bits.length; at++) {
      bits[at] = fromJava(fields.get(at).type(), parts.get(at), values, depth + 1);
    }
    return bits;
  }

  private static void checkDepth(int depth) {
    if (depth > DEEPEST) {
      throw new FunctorFailure("a functor's value is nested more than " + DEEPEST + " deep");
    }
  }
}
