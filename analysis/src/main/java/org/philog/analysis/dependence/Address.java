package org.philog.analysis.dependence;

import org.jspecify.annotations.Nullable;
import org.philog.analysis.dependence.Integers.Reading;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.expr.Unknown;
import org.philog.ir.DataLayout;
import org.philog.ir.Flag;
import org.philog.ir.Instruction;
import org.philog.ir.Opcode;
import org.philog.ir.Phi;
import org.philog.ir.User;
import org.philog.ir.Value;

/**
 * A pointer as a base and a number of bytes.
 *
 * @param width the bits of an offset
 * @param mayWrap offsets that differ by two to the width may be the same address. That is ruled out
 *     where each step stays in its object or is short, since an object fills under half the space.
 */
record Address(Value base, Polynomial offset, int width, boolean mayWrap) {
  /** A short step is this many bits narrower than an offset, so that a chain of them cannot lap. */
  private static final int SPARE_BITS = 8;

  /** The pointer must be one that scalar evolution tracks. */
  static Address of(Value pointer, Integers integers) {
    return of(pointer, integers, 0);
  }

  private static Address of(Value pointer, Integers integers, int depth) {
    Expr expr = integers.evolution.expression(pointer);
    if (depth < Integers.MAX_DEPTH) {
      Polynomial step = step(pointer, integers);
      if (step != null) {
        return of(((User) pointer).operand(0), integers, depth + 1)
            .plus(step, staysInObject(pointer), integers);
      }
      Address counted = pointer instanceof Phi phi ? counter(phi, integers, depth) : null;
      if (counted != null) {
        return counted;
      }
    }
    Unknown base = expr.pointerBase();
    if (base == null || base.equals(expr)) {
      Value value = base == null ? pointer : base.value();
      return new Address(value, Polynomial.ZERO, expr.width(), false);
    }
    Polynomial offset = integers.modular(integers.evolution.algebra().subtract(expr, base));
    return new Address(base.value(), Polynomial.ZERO, expr.width(), false)
        .plus(offset, false, integers);
  }

  private Address plus(Polynomial step, boolean staysInObject, Integers integers) {
    Polynomial most = Variables.powerOfTwo(Math.max(0, width - SPARE_BITS));
    boolean isSafe =
        !mayWrap
            && (staysInObject
                || (integers.provesAtMost(step, most)
                    && integers.provesAtMost(most.times(-1), step)));
    return new Address(base, offset.plus(step), width, !isSafe);
  }

  private static boolean staysInObject(Value pointer) {
    return pointer instanceof Instruction step
        && (step.has(Flag.INBOUNDS) || step.opcode() == Opcode.BITCAST);
  }

  /** What a {@code getelementptr} or a cast adds to its first operand; null for anything else. */
  private static @Nullable Polynomial step(Value pointer, Integers integers) {
    if (!(pointer instanceof User user)
        || user.operandCount() == 0
        || !integers.evolution.isTracked(user.operand(0))) {
      return null;
    }
    if (pointer instanceof Instruction cast && cast.opcode() == Opcode.BITCAST) {
      return Polynomial.ZERO;
    }
    DataLayout.Offset offset = pointer.module().dataLayout().offset(pointer);
    if (offset == null) {
      return null;
    }
    Polynomial sum = Polynomial.of(offset.constant());
    for (DataLayout.ScaledIndex scaled : offset.variable()) {
      if (!integers.evolution.isTracked(scaled.index())) {
        return null;
      }
      sum = sum.plus(integers.read(scaled.index(), Reading.SIGNED).times(scaled.scale()));
    }
    return sum;
  }

  /** A pointer that a loop moves by fixed steps within its object. */
  private static @Nullable Address counter(Phi phi, Integers integers, int depth) {
    Induction induction = Induction.of(integers.evolution, phi);
    if (induction == null) {
      return null;
    }
    Polynomial stride = Polynomial.ZERO;
    Value next = induction.next();
    for (int n = 0; !next.equals(phi); n++) {
      if (n == Integers.MAX_DEPTH || !(next instanceof Instruction link) || !staysInObject(link)) {
        return null;
      }
      for (int i = 1; i < link.operandCount(); i++) {
        if (!integers.isInvariant(link.operand(i), induction.loop())) {
          return null;
        }
      }
      Polynomial step = step(link, integers);
      if (step == null || induction.loop().contains(step.home())) {
        return null;
      }
      stride = stride.plus(step);
      next = link.operand(0);
    }
    return of(induction.start(), integers, depth + 1)
        .plus(stride.times(integers.variables.counter(induction.loop())), true, integers);
  }
}
