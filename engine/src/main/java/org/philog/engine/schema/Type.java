package org.philog.engine.schema;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Kind;

/**
 * A type of the language. Types may refer to themselves, so a record's fields and an algebraic
 * type's branches are added after it is made. Two types are the same only if they are one object.
 */
public final class Type {
  public static final Type NUMBER = new Type("number", Shape.PRIMITIVE, Kind.NUMBER);
  public static final Type UNSIGNED = new Type("unsigned", Shape.PRIMITIVE, Kind.UNSIGNED);
  public static final Type FLOAT = new Type("float", Shape.PRIMITIVE, Kind.FLOAT);
  public static final Type SYMBOL = new Type("symbol", Shape.PRIMITIVE, Kind.SYMBOL);

  /** How a type was defined. */
  public enum Shape {
    PRIMITIVE,
    SUBTYPE,
    UNION,
    RECORD,
    ALGEBRAIC
  }

  /**
   * A branch of an algebraic type. Its value is the record of its tag and a payload: 0, its one
   * field, or the record of its fields. In an enumeration the value is the tag alone.
   */
  public record Branch(String name, Type owner, int tag, List<Column> fields) {}

  private final String name;
  private final Shape shape;
  private final Kind kind;

  private final List<Type> parts = new ArrayList<>();

  /** A union's members, and those of the unions among them. */
  private final Set<Type> members = new HashSet<>();

  private final Map<String, Branch> branchesByName = new HashMap<>();
  private final List<Column> fields = new ArrayList<>();
  private final List<Branch> branches = new ArrayList<>();

  private Type(String name, Shape shape, Kind kind) {
    this.name = name;
    this.shape = shape;
    this.kind = kind;
  }

  public static Type subtype(String name, Type base) {
    Type type = new Type(name, Shape.SUBTYPE, base.kind);
    type.parts.add(base);
    return type;
  }

  public static Type union(String name, List<Type> members) {
    Type type = new Type(name, Shape.UNION, members.get(0).kind);
    type.parts.addAll(members);
    for (Type member : members) {
      type.members.add(member);
      type.members.addAll(member.members);
    }
    return type;
  }

  public static Type record(String name) {
    return new Type(name, Shape.RECORD, Kind.RECORD);
  }

  /** An algebraic type; an enumeration is one whose branches have no fields. */
  public static Type algebraic(String name, boolean enumeration) {
    return new Type(name, Shape.ALGEBRAIC, enumeration ? Kind.NUMBER : Kind.RECORD);
  }

  /** The primitive type of a kind other than records. */
  public static Type primitive(Kind kind) {
    if (kind == Kind.NUMBER || kind == Kind.UNSIGNED) {
      return kind == Kind.NUMBER ? NUMBER : UNSIGNED;
    }
    return kind == Kind.FLOAT ? FLOAT : SYMBOL;
  }

  public static @Nullable Type primitive(String name) {
    return switch (name) {
      case "number" -> NUMBER;
      case "unsigned" -> UNSIGNED;
      case "float" -> FLOAT;
      case "symbol" -> SYMBOL;
      default -> null;
    };
  }

  public void addFields(List<Column> recordFields) {
    fields.addAll(recordFields);
  }

  public void addBranch(String branch, List<Column> branchFields) {
    Branch added = new Branch(branch, this, branches.size(), branchFields);
    branches.add(added);
    branchesByName.put(Names.shortName(branch), added);
  }

  /** The full name. */
  public String name() {
    return name;
  }

  public Shape shape() {
    return shape;
  }

  /** How values are stored. */
  public Kind kind() {
    return kind;
  }

  /** A subtype's one base, or a union's members. */
  public List<Type> parts() {
    return parts;
  }

  public List<Column> fields() {
    return fields;
  }

  /** The branches, by tag. */
  public List<Branch> branches() {
    return branches;
  }

  /** The branch with this name as users write it, or null. */
  public @Nullable Branch branch(String written) {
    return branchesByName.get(written);
  }

  public boolean isEnumeration() {
    return shape == Shape.ALGEBRAIC && kind == Kind.NUMBER;
  }

  /** Whether it is a record or algebraic type. */
  public boolean isCompound() {
    return shape == Shape.RECORD || shape == Shape.ALGEBRAIC;
  }

  /** The primitive type that it narrows, or itself if it is compound. */
  public Type root() {
    return isCompound() ? this : primitive(kind);
  }

  /** Whether every value of this type is one of {@code other}. */
  public boolean isSubtypeOf(Type other) {
    if (this == other
        || root() == other
        || other.members.contains(this)
        || other.members.contains(root())) {
      return true;
    }
    if (shape == Shape.UNION) {
      for (Type member : parts) {
        if (!member.isSubtypeOf(other)) {
          return false;
        }
      }
      return true;
    }
    return shape == Shape.SUBTYPE && parts.get(0).isSubtypeOf(other);
  }

  /** The type of the values that this and {@code other} share, or null if they share none. */
  public @Nullable Type meet(Type other) {
    if (isSubtypeOf(other)) {
      return this;
    }
    if (other.isSubtypeOf(this)) {
      return other;
    }
    if (shape != Shape.UNION) {
      return other.shape == Shape.UNION ? other.meet(this) : null;
    }
    List<Type> shared = new ArrayList<>();
    Set<Type> seen = new HashSet<>();
    Set<String> names = new LinkedHashSet<>();
    for (Type member : parts) {
      Type part = member.meet(other);
      if (part != null && seen.add(part)) {
        shared.add(part);
        names.add(part.toString());
      }
    }
    if (shared.size() < 2) {
      return shared.isEmpty() ? null : shared.get(0);
    }
    return union(String.join(" | ", names), shared);
  }

  /** The name as users write it. */
  @Override
  public String toString() {
    return Names.shortName(name);
  }
}
