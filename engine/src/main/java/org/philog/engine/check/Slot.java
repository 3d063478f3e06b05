package org.philog.engine.check;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.engine.schema.Type;

/**
 * What is known of an expression's type. Equal values share a type, while the operands of
 * arithmetic share only a kind, so a slot belongs to two sets, each kept by union and find.
 */
final class Slot {
  static final int NUMBER = 1;
  static final int UNSIGNED = 2;
  static final int FLOAT = 4;
  static final int SYMBOL = 8;
  static final int COMPOUND = 16;
  static final int INTEGER = NUMBER | UNSIGNED;
  static final int NUMERIC = INTEGER | FLOAT;
  static final int PRIMITIVE = NUMERIC | SYMBOL;
  static final int ANY = PRIMITIVE | COMPOUND;

  private static final List<Type> ROOTS =
      List.of(Type.NUMBER, Type.UNSIGNED, Type.FLOAT, Type.SYMBOL);

  private @Nullable Slot sameKind;
  private @Nullable Slot sameType;
  private int kinds;

  /** Null for constants and results of functors, which fit every type of their kind. */
  private @Nullable Type type;

  Slot(int kinds) {
    this.kinds = kinds;
  }

  static int kindOf(Type type) {
    return type.isCompound() ? COMPOUND : 1 << ROOTS.indexOf(type.root());
  }

  int kinds() {
    return kindLeader().kinds;
  }

  @Nullable Type declared() {
    return typeLeader().type;
  }

  /** The type, with any choice that is left settled: number first. Null for an unknown record. */
  @Nullable Type settled() {
    Type declared = declared();
    return declared != null || kinds() == COMPOUND
        ? declared
        : ROOTS.get(Integer.numberOfTrailingZeros(kinds()));
  }

  /** Each of these narrowings tells whether it is possible, and changes nothing if it is not. */
  boolean restrict(int allowed) {
    if ((kinds() & allowed) == 0) {
      return false;
    }
    kindLeader().kinds &= allowed;
    return true;
  }

  boolean narrow(Type bound) {
    Type known = declared();
    Type shared = known == null ? bound : known.meet(bound);
    if (shared == null || !restrict(kindOf(bound))) {
      return false;
    }
    typeLeader().type = shared;
    return true;
  }

  boolean shareKind(Slot other) {
    if (!restrict(other.kinds())) {
      return false;
    }
    if (other.kindLeader() != kindLeader()) {
      other.kindLeader().sameKind = kindLeader();
    }
    return true;
  }

  boolean shareType(Slot other) {
    Type theirs = other.declared();
    if ((theirs != null && !narrow(theirs)) || !shareKind(other)) {
      return false;
    }
    if (other.typeLeader() != typeLeader()) {
      other.typeLeader().sameType = typeLeader();
    }
    return true;
  }

  boolean hasSameType(Slot other) {
    return typeLeader() == other.typeLeader();
  }

  private Slot kindLeader() {
    Slot leader = this;
    while (leader.sameKind != null) {
      leader = leader.sameKind;
    }
    return leader;
  }

  private Slot typeLeader() {
    Slot leader = this;
    while (leader.sameType != null) {
      leader = leader.sameType;
    }
    return leader;
  }

  static String describe(int kinds) {
    List<String> names = new ArrayList<>();
    for (Type root : ROOTS) {
      if ((kinds & kindOf(root)) != 0) {
        names.add(root.toString());
      }
    }
    return names.isEmpty() ? "record" : String.join(" or ", names);
  }

  @Override
  public String toString() {
    Type known = settled();
    return known == null ? "record" : known.toString();
  }
}
