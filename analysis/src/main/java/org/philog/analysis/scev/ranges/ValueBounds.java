package org.philog.analysis.scev.ranges;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.bits.Bits;
import org.philog.analysis.scev.bits.Comparison;
import org.philog.analysis.scev.bits.Range;
import org.philog.analysis.scev.expr.Unknown;
import org.philog.analysis.scev.flow.Loop;
import org.philog.analysis.scev.values.Phis;
import org.philog.analysis.scev.values.Values;
import org.philog.ir.Alloca;
import org.philog.ir.Argument;
import org.philog.ir.AttributeSet;
import org.philog.ir.Binary;
import org.philog.ir.Call;
import org.philog.ir.Flag;
import org.philog.ir.Function;
import org.philog.ir.GlobalVariable;
import org.philog.ir.Instruction;
import org.philog.ir.IntConstant;
import org.philog.ir.MetadataNode;
import org.philog.ir.NullConstant;
import org.philog.ir.Opcode;
import org.philog.ir.Phi;
import org.philog.ir.Select;
import org.philog.ir.Value;

/** Reads ranges and low zero bits off values that have no form in the algebra. */
final class ValueBounds {
  private final RangeSession session;

  ValueBounds(RangeSession session) {
    this.session = session;
  }

  Range range(Unknown unknown) {
    Value value = unknown.value();
    int width = unknown.width();
    if (value instanceof NullConstant) {
      return Range.of(Bits.zero(width));
    }
    if (!session.values.isNumeric(value)) {
      return Range.full(width);
    }
    Range range = promised(attributes(value), width);
    if (value instanceof Instruction instruction && session.flow.home(value) != null) {
      range = range.intersect(annotated(instruction.metadata("range"), width));
      Range computed = unknown.isPointer() ? null : computed(instruction, width);
      range = computed == null ? range : range.intersect(computed);
    }
    return range;
  }

  private static AttributeSet attributes(Value value) {
    if (value instanceof Call call) {
      Function callee = call.calledFunction();
      return call.resultAttributes().isEmpty() && callee != null
          ? callee.resultAttributes()
          : call.resultAttributes();
    }
    return value instanceof Argument argument ? argument.attributes() : AttributeSet.EMPTY;
  }

  /** From {@code nonnull}, or {@code range(i32 0, 10)}, whose upper bound is excluded. */
  private static Range promised(AttributeSet attributes, int width) {
    if (attributes.has("nonnull")) {
      return Range.from(Bits.one(width), Bits.highest(width, false));
    }
    String text = attributes.argument("range");
    int comma = text == null ? -1 : text.indexOf(',');
    if (text != null && comma > 0) {
      Bits low = Bits.parse(width, text.substring(text.indexOf(' ') + 1, comma));
      Bits end = Bits.parse(width, text.substring(comma + 1));
      if (low != null && end != null) {
        return Range.from(low, end.add(-1));
      }
    }
    return Range.full(width);
  }

  private static Range annotated(@Nullable MetadataNode pairs, int width) {
    Range union = null;
    for (int i = 0; pairs != null && i + 1 < pairs.operands().size(); i += 2) {
      if (!(pairs.constant(i) instanceof IntConstant low && low.bits() == width)
          || !(pairs.constant(i + 1) instanceof IntConstant end && end.bits() == width)) {
        return Range.full(width);
      }
      Range pair = Range.from(Values.bits(low), Values.bits(end).add(-1));
      union = union == null ? pair : union.union(pair);
    }
    return union == null ? Range.full(width) : union;
  }

  /** From {@code vscale_range(low,high)}, in which a high of 0 means no bound. */
  Range vscale(int width) {
    String text = session.flow.function().attributes().argument("vscale_range");
    int comma = text == null ? -1 : text.indexOf(',');
    Bits low =
        text == null ? null : Bits.parse(Long.SIZE, comma < 0 ? text : text.substring(0, comma));
    Bits high = text == null ? null : Bits.parse(Long.SIZE, text.substring(comma + 1));
    return Range.from(
        low != null && low.fits(width, false) ? low.resize(width, false) : Bits.one(width),
        high != null && !high.isZero() && high.fits(width, false)
            ? high.resize(width, false)
            : Bits.highest(width, false));
  }

  private Range of(Value value) {
    return session.range(session.values.of(value));
  }

  private @Nullable Range computed(Instruction instruction, int width) {
    if (instruction instanceof Binary binary) {
      return binary(binary, of(binary.left()), of(binary.right()));
    }
    if (instruction instanceof Select select) {
      return of(select.ifTrue()).union(of(select.ifFalse()));
    }
    if (instruction instanceof Phi phi) {
      return ofPhi(phi);
    }
    boolean countsBits =
        instruction instanceof Call call
            && (call.isIntrinsic("llvm.ctpop")
                || call.isIntrinsic("llvm.ctlz")
                || call.isIntrinsic("llvm.cttz"));
    return countsBits ? upTo(Bits.of(width, width)) : null;
  }

  private static Range upTo(Bits most) {
    return Range.from(Bits.zero(most.width()), most);
  }

  private static @Nullable Range binary(Binary binary, Range left, Range right) {
    int width = left.width();
    int least = right.low(false).atMost(width - 1);
    int most = right.high(false).atMost(width - 1);
    int used = Math.max(left.high(false).activeBits(), right.high(false).activeBits());
    Bits ones = Bits.powerOfTwo(width, used).add(-1);
    return switch (binary.opcode()) {
      case AND -> upTo(left.high(false).min(right.high(false), false));
      case OR -> Range.from(left.low(false).max(right.low(false), false), ones);
      case XOR -> upTo(ones);
      case LSHR, ASHR -> left.shiftRight(least, most, binary.opcode() == Opcode.ASHR);
      case SHL -> shiftedLeft(binary, left, least, most);
      case SDIV -> right.isPositive() ? left.divideSigned(right) : null;
      case SREM -> signedRemainder(left, right.magnitude().add(-1));
      default -> null;
    };
  }

  private static Range shiftedLeft(Binary shift, Range left, int least, int most) {
    int width = left.width();
    Range factors = Range.from(Bits.powerOfTwo(width, least), Bits.powerOfTwo(width, most));
    Range range = left.multiply(factors);
    boolean keepsBits = shift.has(Flag.NUW) || (shift.has(Flag.NSW) && left.isNonNegative());
    if (keepsBits) {
      range = range.where(Comparison.UGE, left);
    }
    return shift.has(Flag.NSW) && left.isNonNegative() ? range.where(Comparison.SGE, left) : range;
  }

  private static @Nullable Range signedRemainder(Range dividend, Bits most) {
    if (most.isNegative()) {
      return null;
    }
    return dividend.isNonNegative() ? upTo(most) : Range.from(most.negate(), most);
  }

  private @Nullable Range ofPhi(Phi phi) {
    Loop loop = Phis.loopOf(session, phi);
    Range union = null;
    for (Value value : Phis.incoming(session, phi, loop, false)) {
      union = union == null ? of(value) : union.union(of(value));
    }
    if (loop == null || union == null) {
      return union;
    }
    // A value that only shrinks stays between its start and where shifting ends.
    List<Value> next = Phis.incoming(session, phi, loop, true);
    if (next.size() == 1 && next.get(0) instanceof Binary step && step.left().equals(phi)) {
      if (step.opcode() == Opcode.ASHR) {
        return union.shiftRight(0, union.width() - 1, true);
      }
      if (step.opcode() == Opcode.LSHR || step.opcode() == Opcode.UDIV) {
        return upTo(union.high(false));
      }
    }
    return null;
  }

  int trailingZeros(Unknown unknown) {
    Value value = unknown.value();
    if (unknown.isPointer()) {
      return value instanceof NullConstant
          ? unknown.width()
          : Long.numberOfTrailingZeros(Math.max(1, alignment(value)));
    }
    if (session.flow.home(value) == null) {
      return 0;
    }
    if (value instanceof Select select) {
      return Math.min(zeros(select.ifTrue()), zeros(select.ifFalse()));
    }
    if (value instanceof Phi phi && Phis.loopOf(session, phi) == null) {
      List<Value> inputs = Phis.incoming(session, phi, null, false);
      int least = inputs.isEmpty() ? 0 : unknown.width();
      for (int i = 0; least > 0 && i < inputs.size(); i++) {
        least = Math.min(least, zeros(inputs.get(i)));
      }
      return least;
    }
    if (!(value instanceof Binary binary)) {
      return 0;
    }
    return switch (binary.opcode()) {
      case AND -> Math.max(zeros(binary.left()), zeros(binary.right()));
      case OR, XOR -> Math.min(zeros(binary.left()), zeros(binary.right()));
      case SHL -> zeros(binary.left());
      default -> 0;
    };
  }

  private int zeros(Value value) {
    return session.multiple(session.values.of(value)).trailingZeros();
  }

  private static long alignment(Value pointer) {
    if (pointer instanceof Alloca alloca) {
      return alloca.alignment();
    }
    if (pointer instanceof GlobalVariable global) {
      return global.alignment();
    }
    String text = attributes(pointer).argument("align");
    Bits bytes = text == null ? null : Bits.parse(Long.SIZE, text);
    return bytes == null ? 0 : bytes.toLong(true);
  }
}
