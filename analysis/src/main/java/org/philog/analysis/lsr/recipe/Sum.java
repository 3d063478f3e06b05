package org.philog.analysis.lsr.recipe;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.expr.Unknown;

/**
 * {@code base + constant + factor * atom + ...}, wrapping at a width of up to 64 bits. The atoms
 * are expressions that are no sums. In this flat form, reassociating is arithmetic on the factors.
 */
public final class Sum {
  private static final Expr[] NO_ATOMS = {};
  private static final long[] NO_FACTORS = {};

  private final int width;
  private final @Nullable Unknown base;
  private final long constant;

  /** In the order of their ids, each with a factor that is not zero. */
  private final Expr[] atoms;

  private final long[] factors;

  private Sum(int width, @Nullable Unknown base, long constant, Expr[] atoms, long[] factors) {
    this.width = width;
    this.base = base;
    this.constant = wrap(constant, width);
    this.atoms = atoms;
    this.factors = factors;
  }

  public static Sum of(int width, long constant) {
    return new Sum(width, null, constant, NO_ATOMS, NO_FACTORS);
  }

  /** The sum of one atom, or of one pointer. */
  public static Sum of(Expr atom) {
    return atom.isPointer()
        ? new Sum(atom.width(), (Unknown) atom, 0, NO_ATOMS, NO_FACTORS)
        : new Sum(atom.width(), null, 0, new Expr[] {atom}, new long[] {1});
  }

  /** The low bits of a number, read as signed. */
  public static long wrap(long value, int width) {
    return value << (Long.SIZE - width) >> (Long.SIZE - width);
  }

  public int width() {
    return width;
  }

  /** The pointer that this is an offset from; null for an integer. */
  public @Nullable Unknown base() {
    return base;
  }

  public long constant() {
    return constant;
  }

  public int atomCount() {
    return atoms.length;
  }

  public Expr atom(int index) {
    return atoms[index];
  }

  public long factor(int index) {
    return factors[index];
  }

  /** 0 for an atom that does not occur. */
  public long factorOf(Expr atom) {
    for (int i = 0; i < atoms.length; i++) {
      if (atoms[i].equals(atom)) {
        return factors[i];
      }
    }
    return 0;
  }

  public boolean isPointer() {
    return base != null;
  }

  public boolean isConstant() {
    return base == null && atoms.length == 0;
  }

  public boolean isZero() {
    return isConstant() && constant == 0;
  }

  /** The number of parts other than the constant. */
  public int terms() {
    return atoms.length + (base == null ? 0 : 1);
  }

  public Sum plus(long amount) {
    return withConstant(constant + amount);
  }

  public Sum withConstant(long value) {
    return value == constant ? this : new Sum(width, base, value, atoms, factors);
  }

  public Sum withBase(@Nullable Unknown pointer) {
    return new Sum(width, pointer, constant, atoms, factors);
  }

  /** Of an integer. */
  public Sum times(long factor) {
    return factor == 1 ? this : of(width, 0).plus(this, factor);
  }

  /** Adds a multiple of {@code other}. A pointer may be added to an integer, or cancel its base. */
  public Sum plus(Sum other, long times) {
    Expr[] merged = new Expr[atoms.length + other.atoms.length];
    long[] sums = new long[merged.length];
    int count = 0;
    int mine = 0;
    int theirs = 0;
    while (mine < atoms.length || theirs < other.atoms.length) {
      int left = mine < atoms.length ? atoms[mine].id() : Integer.MAX_VALUE;
      int right = theirs < other.atoms.length ? other.atoms[theirs].id() : Integer.MAX_VALUE;
      merged[count] = left <= right ? atoms[mine] : other.atoms[theirs];
      long sum = left <= right ? factors[mine++] : 0;
      sum += right <= left ? other.factors[theirs++] * times : 0;
      sums[count] = wrap(sum, width);
      count += sums[count] == 0 ? 0 : 1;
    }
    return new Sum(
        width,
        baseWith(other, times),
        constant + other.constant * times,
        count == merged.length ? merged : Arrays.copyOf(merged, count),
        count == sums.length ? sums : Arrays.copyOf(sums, count));
  }

  private @Nullable Unknown baseWith(Sum other, long times) {
    if (other.base == null) {
      return base;
    }
    if (times == 1 && base == null) {
      return other.base;
    }
    if (times == -1 && other.base.equals(base)) {
      return null;
    }
    throw new IllegalArgumentException(this + " + " + times + " * " + other + " has no one base");
  }

  /** The number whose product with the integer {@code unit} is this integer; 0 if none is found. */
  public long ratioTo(Sum unit) {
    if (atoms.length != unit.atoms.length || unit.isZero()) {
      return 0;
    }
    long ratio = atoms.length == 0 ? constant / unit.constant : factors[0] / unit.factors[0];
    for (int i = 0; i < atoms.length; i++) {
      if (!atoms[i].equals(unit.atoms[i]) || wrap(unit.factors[i] * ratio, width) != factors[i]) {
        return 0;
      }
    }
    return wrap(unit.constant * ratio, width) == constant ? ratio : 0;
  }

  /** Null unless this is an integer and the positive divisor divides each part. */
  public @Nullable Sum dividedBy(long divisor) {
    if (base != null || constant % divisor != 0) {
      return null;
    }
    long[] quotients = new long[factors.length];
    for (int i = 0; i < factors.length; i++) {
      if (factors[i] % divisor != 0) {
        return null;
      }
      quotients[i] = factors[i] / divisor;
    }
    return new Sum(width, null, constant / divisor, atoms, quotients);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Sum that
        && width == that.width
        && constant == that.constant
        && Objects.equals(base, that.base)
        && Arrays.equals(factors, that.factors)
        && Arrays.equals(atoms, that.atoms);
  }

  @Override
  public int hashCode() {
    int hash = (Long.hashCode(constant) * 31 + width) * 31 + Objects.hashCode(base);
    return (hash * 31 + Arrays.hashCode(atoms)) * 31 + Arrays.hashCode(factors);
  }

  /** Such as {@code %p + 8 * %n - 4}. */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder(base == null ? "" : base.toString());
    for (int i = 0; i < atoms.length; i++) {
      appendSign(text, factors[i]);
      if (Math.abs(factors[i]) != 1) {
        text.append(Long.toUnsignedString(Math.abs(factors[i]))).append(" * ");
      }
      text.append(atoms[i]);
    }
    if (constant != 0 || text.isEmpty()) {
      appendSign(text, constant);
      text.append(Long.toUnsignedString(Math.abs(constant)));
    }
    return text.toString();
  }

  private static void appendSign(StringBuilder text, long number) {
    if (text.isEmpty()) {
      text.append(number < 0 ? "-" : "");
    } else {
      text.append(number < 0 ? " - " : " + ");
    }
  }
}
