package org.philog.analysis.lsr.search;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.lsr.model.Cost;
import org.philog.analysis.lsr.model.Use;
import org.philog.ir.Predicate;
import org.philog.ir.Value;

/**
 * One way to serve a use: {@code global + bases + scale * scaled * factor + offset}. Registers that
 * are wider than the formula are truncated. At most one part is a pointer, and for an address it is
 * based on the same object as the original.
 *
 * <p>For a comparison the formula is {@code scale * scaled} against a limit: the one base if there
 * is one, or else the offset.
 */
public final class Formula {
  private final int width;
  final List<Register> bases = new ArrayList<>(2);
  @Nullable Value global;
  @Nullable Register scaled;
  long scale;
  @Nullable Register factor;
  long offset;
  @Nullable Predicate predicate;
  Use.@Nullable Place previous;
  boolean shadow;

  /** Without that of the registers, which formulae share. */
  final Cost cost = new Cost();

  /** Every register that the formula is charged for. */
  final List<Register> charged = new ArrayList<>(3);

  Formula(int width) {
    this.width = width;
  }

  public int width() {
    return width;
  }

  /** A global whose address the access holds as a constant. */
  public @Nullable Value global() {
    return global;
  }

  public List<Register> bases() {
    return bases;
  }

  public @Nullable Register scaled() {
    return scaled;
  }

  /** 0 where no register is scaled. */
  public long scale() {
    return scale;
  }

  /** An invariant by which the scaled register is multiplied too. */
  public @Nullable Register factor() {
    return factor;
  }

  public long offset() {
    return offset;
  }

  /** How a comparison is made; null for any other use. */
  public @Nullable Predicate predicate() {
    return predicate;
  }

  /** The earlier access whose address is one more base, in an increment chain. */
  public Use.@Nullable Place previous() {
    return previous;
  }

  /** Whether a floating-point variable of its own replaces a conversion. It has no other parts. */
  public boolean isShadow() {
    return shadow;
  }

  public Cost cost() {
    return cost;
  }

  /** The registers that the formula reads. */
  public List<Register> registers() {
    List<Register> registers = new ArrayList<>(bases);
    if (scaled != null) {
      registers.add(scaled);
    }
    if (factor != null) {
      registers.add(factor);
    }
    return registers;
  }

  /** Such as {@code reg(%p) + 4 * reg({0,+,1}) + 8}. */
  @Override
  public String toString() {
    if (shadow) {
      return "shadow";
    }
    String index =
        (scale == 1 ? "" : scale + " * ") + scaled + (factor == null ? "" : " * " + factor);
    if (predicate != null) {
      return index + " " + predicate.keyword() + " " + (bases.isEmpty() ? offset : bases.get(0));
    }
    List<String> parts = new ArrayList<>();
    if (global != null) {
      parts.add(global.reference());
    }
    if (previous != null) {
      parts.add("chain(" + previous.value().reference() + ")");
    }
    for (Register base : bases) {
      parts.add(base.toString());
    }
    if (scaled != null) {
      parts.add(index);
    }
    if (offset != 0 || parts.isEmpty()) {
      parts.add(Long.toString(offset));
    }
    return String.join(" + ", parts);
  }
}
