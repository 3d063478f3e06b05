package org.philog.ir;

import org.jspecify.annotations.Nullable;

/** A type. Types are unique within their module, and {@link #toString} is their text. */
public abstract sealed class Type
    permits IntType,
        FloatType,
        PointerType,
        ArrayType,
        VectorType,
        StructType,
        FunctionType,
        SpecialType {
  final Types table;
  private final String text;
  private final int depth;

  /** Caches the typed pointer to this type in address space 0. */
  @Nullable PointerType pointer;

  Type(Types table, String text, int depth) {
    this.table = table;
    this.text = text;
    this.depth = depth;
  }

  /** The table that makes the other types of the same module. */
  public final Types types() {
    return table;
  }

  /** How deeply this type's text nests. */
  public final int depth() {
    return depth;
  }

  public final boolean isVoid() {
    return this == table.voidType();
  }

  public final boolean isInteger() {
    return this instanceof IntType;
  }

  public final boolean isInteger(int bits) {
    return this instanceof IntType integer && integer.bits() == bits;
  }

  public final boolean isFloat() {
    return this instanceof FloatType;
  }

  public final boolean isPointer() {
    return this instanceof PointerType;
  }

  public final boolean isVector() {
    return this instanceof VectorType;
  }

  public final boolean isAggregate() {
    return this instanceof StructType || this instanceof ArrayType;
  }

  /** A vector's element type; otherwise this type. */
  public final Type scalar() {
    return this instanceof VectorType vector ? vector.element() : this;
  }

  /** {@code scalar}, as a vector of this type's length if this is a vector. */
  public final Type withScalar(Type scalar) {
    return this instanceof VectorType vector
        ? table.vector(scalar, vector.length(), vector.isScalable())
        : scalar;
  }

  /** The type of a struct's field or an array's or vector's element; null if there is none. */
  public @Nullable Type member(long index) {
    return null;
  }

  @Override
  public final String toString() {
    return text;
  }
}
