package org.philog.analysis.scev.values;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.bits.Bits;
import org.philog.analysis.scev.expr.Algebra;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.expr.Kind;
import org.philog.analysis.scev.expr.NoWrap;
import org.philog.analysis.scev.expr.Recurrence;
import org.philog.analysis.scev.flow.Loop;
import org.philog.ir.DataLayout;
import org.philog.ir.Flag;
import org.philog.ir.Instruction;
import org.philog.ir.IntConstant;
import org.philog.ir.Opcode;
import org.philog.ir.Phi;
import org.philog.ir.User;
import org.philog.ir.Value;

/**
 * Uses instructions' no-wrap flags. A flag speaks of its own instruction: the result is exact or it
 * is poison. Another instruction with the same expression may really wrap, so the flag is not put
 * on the expression. Instead, an extension of the value is moved through the flagged instructions.
 */
public final class Widening {
  private static final int MAX_DEPTH = 8;

  private final ValueSession session;
  private final Algebra algebra;

  Widening(ValueSession session) {
    this.session = session;
    algebra = session.algebra;
  }

  /** The value, truncated or extended, wherever it is not poison. */
  public Expr resize(Value value, int width, boolean signed) {
    return resize(value, width, signed, 0);
  }

  /** The result of a {@code zext} or {@code sext}, carried on to {@code width} bits. */
  Expr ofCast(User cast, int width) {
    return ofCast(cast, width, 0);
  }

  /**
   * Whether {@code recurrence}, the expression of {@code value}, has the flag over any run of
   * iterations from the first on in which the value is not poison.
   */
  public boolean holdsWhileDefined(Value value, Recurrence recurrence, int flag) {
    return exactCourse(value, recurrence, flag) != null;
  }

  /**
   * As {@link #holdsWhileDefined}, and also for a step from an imagined iteration before the first.
   */
  public boolean holdsFromBefore(Value value, Recurrence recurrence, int flag) {
    Recurrence wide = exactCourse(value, recurrence, flag);
    Expr before = algebra.subtract(recurrence.start(), recurrence.firstStep());
    return wide != null
        && algebra
            .subtract(wide.start(), wide.firstStep())
            .equals(algebra.resize(before, wide.width(), flag == NoWrap.SIGNED));
  }

  private @Nullable Recurrence exactCourse(Value value, Recurrence recurrence, int flag) {
    int width = 2 * recurrence.width();
    return session.values.width(value.type()) == recurrence.width()
            && through(value, width, flag == NoWrap.SIGNED, 0) instanceof Recurrence wide
            && wide.isAffine()
            && wide.loop().equals(recurrence.loop())
            && isExtendedStep(wide.firstStep(), recurrence, flag)
        ? wide
        : null;
  }

  /** Whether the exact steps that instructions take are the recurrence's, read as the flag says. */
  public boolean isExtendedStep(Expr step, Recurrence recurrence, int flag) {
    return step.equals(
        algebra.resize(recurrence.firstStep(), step.width(), flag != NoWrap.UNSIGNED));
  }

  private Expr resize(Value value, int width, boolean signed, int depth) {
    Expr expr = session.values.of(value);
    boolean evolves = width > expr.width() && expr.contains(Kind.RECURRENCE);
    Expr moved = evolves ? through(value, width, signed, depth) : null;
    return moved != null ? moved : algebra.resize(expr, width, signed);
  }

  private Expr ofCast(User cast, int width, int depth) {
    Value source = cast.operand(0);
    if (Translation.has(cast, Flag.NNEG) && session.values.of(source) instanceof Recurrence) {
      Expr signed = resize(source, width, true, depth);
      if (signed instanceof Recurrence) {
        return signed;
      }
    }
    return resize(source, width, Translation.opcode(cast) == Opcode.SEXT, depth);
  }

  private @Nullable Expr through(Value value, int width, boolean signed, int depth) {
    if (!(value instanceof Instruction instruction) || depth >= MAX_DEPTH) {
      return null;
    }
    Opcode opcode = instruction.opcode();
    if (instruction instanceof Phi phi) {
      return ofPhi(phi, width, signed, depth);
    }
    if (opcode == Opcode.ZEXT || (opcode == Opcode.SEXT && signed)) {
      return ofCast(instruction, width, depth + 1);
    }
    if (!isExact(instruction, signed)) {
      return null;
    }
    Expr first = resize(instruction.operand(0), width, signed, depth + 1);
    if (opcode == Opcode.TRUNC) {
      return first;
    }
    if (opcode == Opcode.MUL) {
      return algebra.multiply(first, resize(instruction.operand(1), width, signed, depth + 1));
    }
    if (opcode == Opcode.SHL) {
      return instruction.operand(1) instanceof IntConstant amount
          ? algebra.multiply(
              first, algebra.constant(Bits.powerOfTwo(width, Values.bits(amount).atMost(width))))
          : null;
    }
    Expr added = addend(instruction, 0, width, signed, depth);
    return added == null ? null : algebra.add(first, added);
  }

  /** Whether the instruction gives the true result of its arithmetic, or else poison. */
  private boolean isExact(Instruction instruction, boolean signed) {
    return switch (instruction.opcode()) {
      case ADD, SUB, MUL, SHL -> instruction.has(signed ? Flag.NSW : Flag.NUW);
      case TRUNC ->
          instruction.has(signed ? Flag.NSW : Flag.NUW)
              && session.values.isTracked(instruction.operand(0));
      case OR -> instruction.has(Flag.DISJOINT);
      case GETELEMENTPTR -> !signed && (hasSignedOffset(instruction) || instruction.has(Flag.NUW));
      default -> false;
    };
  }

  private static boolean hasSignedOffset(Instruction address) {
    return address.has(Flag.INBOUNDS) || address.has(Flag.NUSW);
  }

  /** What an exact addition, subtraction or address adds to its operand {@code base}, widened. */
  private @Nullable Expr addend(
      Instruction instruction, int base, int width, boolean signed, int depth) {
    Opcode opcode = instruction.opcode();
    if (opcode == Opcode.ADD || opcode == Opcode.OR) {
      return resize(instruction.operand(1 - base), width, signed, depth + 1);
    }
    if (opcode == Opcode.SUB && base == 0) {
      return algebra.negate(resize(instruction.operand(1), width, signed, depth + 1));
    }
    DataLayout.Offset offset = base == 0 ? session.layout.offset(instruction) : null;
    if (offset == null) {
      return null;
    }
    boolean signedOffset = hasSignedOffset(instruction);
    int indexWidth = session.values.width(instruction.type());
    Expr sum = algebra.constant(Bits.of(indexWidth, offset.constant()).resize(width, signedOffset));
    for (DataLayout.ScaledIndex scaled : offset.variable()) {
      int own = session.values.width(scaled.index().type());
      if (own == 0 || own > indexWidth || (own < indexWidth && !signedOffset)) {
        return null;
      }
      Expr index = resize(scaled.index(), width, signedOffset, depth + 1);
      sum = algebra.add(sum, algebra.multiply(index, algebra.constant(width, scaled.scale())));
    }
    return sum;
  }

  /** Poison stays in a counter once it is there, so a counter that is not poison never wrapped. */
  private @Nullable Expr ofPhi(Phi phi, int width, boolean signed, int depth) {
    Loop loop = Phis.loopOf(session, phi);
    if (loop == null
        || !(session.values.of(phi) instanceof Recurrence recurrence)
        || !recurrence.loop().equals(loop)
        || !recurrence.isAffine()) {
      return null;
    }
    Expr step = wideStep(phi, loop, width, signed, depth);
    if (step == null
        && !signed
        && session.range(recurrence.start()).isNonNegative()
        && session.range(recurrence.firstStep()).isPositive()) {
      step = wideStep(phi, loop, width, true, depth);
      step = step != null && session.range(step).isPositive() ? step : null;
    }
    if (step == null) {
      return null;
    }
    List<Value> entering = Phis.incoming(session, phi, loop, false);
    Expr start = entering.size() == 1 ? resize(entering.get(0), width, signed, depth + 1) : null;
    if (start == null || !start.isInvariantIn(loop)) {
      start = algebra.resize(recurrence.start(), width, signed);
    }
    return algebra.recurrence(Scopes.at(session, start, loop), step, loop);
  }

  /**
   * What a header's phi gains in each iteration, where exact instructions lead from it back to it.
   */
  public @Nullable Expr wideStep(Phi phi, Loop loop, int width, boolean signed, int depth) {
    Expr common = null;
    for (Value next : Phis.incoming(session, phi, loop, true)) {
      Expr step = gain(next, phi, loop, width, signed, depth);
      if (step == null || !step.isInvariantIn(loop) || (common != null && !common.equals(step))) {
        return null;
      }
      common = step;
    }
    return common;
  }

  private @Nullable Expr gain(
      Value value, Phi phi, Loop loop, int width, boolean signed, int depth) {
    if (value.equals(phi)) {
      return algebra.constant(width, 0);
    }
    if (depth >= MAX_DEPTH
        || !(value instanceof Instruction instruction)
        || !isExact(instruction, signed)
        || instruction.opcode() == Opcode.TRUNC) {
      return null;
    }
    int base = session.values.of(instruction.operand(0)).isInvariantIn(loop) ? 1 : 0;
    Expr added = addend(instruction, base, width, signed, depth);
    Expr before =
        added == null ? null : gain(instruction.operand(base), phi, loop, width, signed, depth + 1);
    return added == null || before == null ? null : algebra.add(before, added);
  }
}
