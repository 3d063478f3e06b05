package org.philog.proof.smt;

import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A Boolean, bit-vector or floating-point term. Equal terms of one {@link Terms} are identical. */
public final class Term {
  /** The width of a Boolean. */
  public static final int BOOLEAN = 0;

  /** The width of a floating-point number or a rounding mode. */
  public static final int OTHER = -1;

  final Terms terms;
  final int id;
  final String operator;
  final List<Term> arguments;

  /** A constant's value, or the lowest bit of an extraction. */
  final BigInteger number;

  private final int width;
  private final @Nullable Variable variable;
  private final boolean isVolatile;

  Term(Terms terms, int id, Terms.Shape shape, @Nullable Variable variable) {
    this.terms = terms;
    this.id = id;
    this.operator = shape.operator();
    this.arguments = shape.arguments();
    this.number = shape.number();
    this.width = shape.width();
    this.variable = variable;
    boolean any = variable != null && variable.isVolatile();
    for (Term argument : arguments) {
      any |= argument.isVolatile;
    }
    this.isVolatile = any;
  }

  public Terms terms() {
    return terms;
  }

  public int width() {
    return width;
  }

  public List<Term> arguments() {
    return arguments;
  }

  public @Nullable Variable variable() {
    return variable;
  }

  /** Whether it has a volatile variable. */
  public boolean isVolatile() {
    return isVolatile;
  }

  /** The name of the uninterpreted function that this applies, or null. */
  public @Nullable String function() {
    return operator.startsWith(Terms.FUNCTION) ? operator.substring(1) : null;
  }

  public boolean isConstant() {
    return operator.equals(Terms.CONSTANT);
  }

  /** A constant's value, unsigned. */
  public BigInteger value() {
    return number;
  }

  public BigInteger signedValue() {
    return number.testBit(width - 1) ? number.subtract(BigInteger.ONE.shiftLeft(width)) : number;
  }

  public boolean isTrue() {
    return width == BOOLEAN && isConstant() && number.signum() != 0;
  }

  public boolean isFalse() {
    return width == BOOLEAN && isConstant() && number.signum() == 0;
  }

  /** A constant of this term's width. */
  public Term constant(long value) {
    return terms.constant(width, value);
  }

  /** Applies an operator whose result has this term's sort. */
  public Term apply(String name, Term other) {
    return terms.apply(name, width, this, other);
  }

  /** Applies a predicate. */
  public Term test(String name, Term other) {
    return terms.apply(name, BOOLEAN, this, other);
  }

  public Term not() {
    return terms.apply(width == BOOLEAN ? "not" : "bvnot", width, this);
  }

  public Term and(Term other) {
    return apply(width == BOOLEAN ? "and" : "bvand", other);
  }

  public Term or(Term other) {
    return apply(width == BOOLEAN ? "or" : "bvor", other);
  }

  public Term implies(Term other) {
    return not().or(other);
  }

  public Term select(Term ifTrue, Term ifFalse) {
    return terms.apply("ite", ifTrue.width, this, ifTrue, ifFalse);
  }

  public Term eq(Term other) {
    return test("=", other);
  }

  public Term eq(long value) {
    return eq(constant(value));
  }

  public Term ne(Term other) {
    return eq(other).not();
  }

  public Term ule(Term other) {
    return test("bvule", other);
  }

  public Term ult(Term other) {
    return other.ule(this).not();
  }

  public Term slt(Term other) {
    return test("bvslt", other);
  }

  public Term add(Term other) {
    return apply("bvadd", other);
  }

  public Term add(long value) {
    return add(constant(value));
  }

  public Term subtract(Term other) {
    return apply("bvsub", other);
  }

  public Term multiply(Term other) {
    return apply("bvmul", other);
  }

  public Term negate() {
    return constant(0).subtract(this);
  }

  /** The {@code count} bits from bit {@code low} up. */
  public Term extract(int low, int count) {
    return terms.make(new Terms.Shape("extract", count, BigInteger.valueOf(low), List.of(this)));
  }

  /** These bits above those of {@code low}. */
  public Term concat(Term low) {
    return terms.apply("concat", width + low.width, this, low);
  }

  public Term bit(int index) {
    return extract(index, 1).eq(1);
  }

  public Term isNegative() {
    return bit(width - 1);
  }

  /** A Boolean as one bit. */
  public Term toBit() {
    return select(terms.constant(1, 1), terms.constant(1, 0));
  }

  /** Truncates or extends. */
  public Term resize(int bits, boolean signed) {
    if (bits <= width) {
      return extract(0, bits);
    }
    if (!signed) {
      return terms.constant(bits - width, 0).concat(this);
    }
    return isConstant()
        ? terms.constant(bits, signedValue())
        : terms.apply("(_ sign_extend " + (bits - width) + ")", bits, this);
  }

  /** Whether this number has the same value in so many bits. */
  public Term fits(int bits, boolean signed) {
    return resize(bits, signed).resize(width, signed).eq(this);
  }

  /** Whether {@code bvadd}, {@code bvsub} or {@code bvmul} wraps. */
  public Term overflows(String name, Term other, boolean signed) {
    int factor = other.isConstant() ? Math.min(width, other.number.bitLength() + 1) : width;
    int wide = width + (name.equals("bvmul") ? factor : 1);
    return resize(wide, signed).apply(name, other.resize(wide, signed)).fits(width, signed).not();
  }

  Term first() {
    return arguments.get(0);
  }

  Term second() {
    return arguments.get(1);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Term term && term.id == id && term.terms.equals(terms);
  }

  @Override
  public int hashCode() {
    return id;
  }
}
