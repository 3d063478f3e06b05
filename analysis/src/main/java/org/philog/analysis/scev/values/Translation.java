package org.philog.analysis.scev.values;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.bits.Bits;
import org.philog.analysis.scev.expr.Algebra;
import org.philog.analysis.scev.expr.Constant;
import org.philog.analysis.scev.expr.Division;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.expr.Kind;
import org.philog.analysis.scev.facts.CheckedOperation;
import org.philog.ir.AggregateAccess;
import org.philog.ir.Argument;
import org.philog.ir.Call;
import org.philog.ir.ConstantExpression;
import org.philog.ir.DataLayout;
import org.philog.ir.Flag;
import org.philog.ir.GetElementPtr;
import org.philog.ir.Instruction;
import org.philog.ir.Opcode;
import org.philog.ir.Select;
import org.philog.ir.User;
import org.philog.ir.Value;
import org.philog.ir.VectorType;

/** Turns one instruction or constant expression, other than a phi, into an expression. */
final class Translation {
  private final ValueSession session;
  private final Algebra algebra;

  Translation(ValueSession session) {
    this.session = session;
    algebra = session.algebra;
  }

  static Opcode opcode(Value value) {
    if (value instanceof Instruction instruction) {
      return instruction.opcode();
    }
    return value instanceof ConstantExpression constant ? constant.opcode() : Opcode.UNKNOWN;
  }

  static boolean has(Value value, Flag flag) {
    return value instanceof Instruction instruction && instruction.has(flag);
  }

  /** The values whose expressions {@link #translate} will ask for. */
  static List<Value> inputs(User user) {
    return switch (opcode(user)) {
      case ADD, SUB, MUL, UDIV, SDIV, UREM, SREM, SHL, LSHR, ASHR, AND, OR, XOR -> user.operands();
      case TRUNC, ZEXT, SEXT, PTRTOINT, PTRTOADDR, BITCAST, GETELEMENTPTR, SELECT ->
          user.operands();
      case CALL -> ((Call) user).intrinsicName().isEmpty() ? List.of() : ((Call) user).arguments();
      case EXTRACTVALUE -> user.operand(0) instanceof Call call ? inputs(call) : List.of();
      default -> List.of();
    };
  }

  /** Null where the algebra has no form for it. */
  @Nullable Expr translate(User user) {
    Opcode opcode = opcode(user);
    return switch (opcode) {
      case ADD, SUB, MUL, UDIV, SDIV, UREM, SREM ->
          arithmetic(opcode, of(user.operand(0)), of(user.operand(1)));
      case SHL, LSHR, ASHR -> shift(opcode, of(user.operand(0)), of(user.operand(1)));
      case AND -> and(of(user.operand(0)), of(user.operand(1)));
      case OR -> or(user, of(user.operand(0)), of(user.operand(1)));
      case XOR -> xor(of(user.operand(0)), of(user.operand(1)));
      case TRUNC, ZEXT, SEXT, PTRTOINT, PTRTOADDR, BITCAST -> cast(opcode, user);
      case GETELEMENTPTR -> address(user);
      case SELECT ->
          user instanceof Select select
              ? new SelectPatterns(session)
                  .of(select.condition(), select.ifTrue(), select.ifFalse())
              : null;
      case CALL, INVOKE -> call((Call) user);
      case EXTRACTVALUE -> user instanceof AggregateAccess access ? checkedResult(access) : null;
      case FREEZE ->
          user.operand(0) instanceof Argument argument && argument.attributes().has("noundef")
              ? of(argument)
              : null;
      default -> null;
    };
  }

  private Expr of(Value value) {
    return session.values.of(value);
  }

  private @Nullable Expr arithmetic(Opcode opcode, Expr left, Expr right) {
    if ((opcode == Opcode.SDIV || opcode == Opcode.SREM)
        && !(session.range(right).isNonNegative() && session.range(left).isNonNegative())) {
      return null;
    }
    return switch (opcode) {
      case ADD -> algebra.add(left, right);
      case SUB -> subtract(left, right);
      case MUL -> algebra.multiply(left, right);
      case UDIV, SDIV -> algebra.divide(left, right);
      default -> session.noteRemainder(algebra.remainder(left, right), left, right);
    };
  }

  /** Taking away a number's own low bits rounds it down, which shows it to be a multiple. */
  private Expr subtract(Expr left, Expr right) {
    if (right.kind() == Kind.ZERO_EXTEND && !left.contains(Kind.RECURRENCE)) {
      Expr low = right.operand(0);
      if (algebra.resize(left, low.width(), false).equals(low)) {
        return roundDown(left, low.width());
      }
    }
    return algebra.subtract(left, right);
  }

  private Expr roundDown(Expr expr, int bits) {
    Expr power = power(expr, bits);
    return algebra.multiply(algebra.divide(expr, power), power);
  }

  private Expr power(Expr like, int exponent) {
    return algebra.constant(Bits.powerOfTwo(like.width(), exponent));
  }

  private @Nullable Expr shift(Opcode opcode, Expr left, Expr right) {
    int width = left.width();
    int amount = right instanceof Constant constant ? constant.value().atMost(width) : width;
    if (amount == width || amount == 0) {
      return amount == 0 ? left : null;
    }
    if (opcode == Opcode.SHL) {
      return algebra.multiply(left, power(left, amount));
    }
    if (opcode == Opcode.LSHR || session.range(left).isNonNegative()) {
      return algebra.divide(left, power(left, amount));
    }
    // Shifting left and then right by as much is how a narrow value is sign-extended in place.
    Expr narrow = Division.exact(algebra, left, power(left, amount));
    return narrow == null
        ? null
        : algebra.resize(algebra.resize(narrow, width - amount, false), width, true);
  }

  private @Nullable Expr and(Expr left, Expr right) {
    if (left.width() == 1) {
      return algebra.min(left, right, false);
    }
    if (!(right instanceof Constant constant)) {
      return left instanceof Constant ? and(right, left) : null;
    }
    Bits mask = constant.value();
    if (mask.isZero()) {
      return right;
    }
    int low = mask.trailingZeros();
    int high = mask.activeBits();
    int used = session.range(left).high(false).activeBits();
    if (!mask.shiftRight(low, false).add(1).and(mask.shiftRight(low, false)).isZero()) {
      return null;
    }
    if (session.multiple(left).trailingZeros() >= low) {
      return used <= high ? left : algebra.remainder(left, power(left, high));
    }
    if (used <= high) {
      return roundDown(left, low);
    }
    Expr field = algebra.remainder(algebra.divide(left, power(left, low)), power(left, high - low));
    return algebra.multiply(field, power(left, low));
  }

  private @Nullable Expr or(User user, Expr left, Expr right) {
    if (has(user, Flag.DISJOINT) || fillsLowBits(left, right) || fillsLowBits(right, left)) {
      return algebra.add(left, right);
    }
    return left.width() == 1 ? algebra.max(left, right, false) : null;
  }

  private boolean fillsLowBits(Expr high, Expr low) {
    int zeros = session.multiple(high).trailingZeros();
    return zeros > 0 && session.range(low).fits(zeros, false);
  }

  private @Nullable Expr xor(Expr left, Expr right) {
    if (left.width() == 1) {
      return algebra.add(left, right);
    }
    if (!(right instanceof Constant constant)) {
      return left instanceof Constant ? xor(right, left) : null;
    }
    Bits mask = constant.value();
    if (mask.isLowest(true) || mask.isZero()) {
      return algebra.add(left, right);
    }
    boolean complements =
        mask.isAllOnes()
            || (mask.add(1).isPowerOfTwo() && session.range(left).fits(mask.activeBits(), false));
    return complements ? algebra.subtract(right, left) : null;
  }

  private @Nullable Expr cast(Opcode opcode, User user) {
    Value source = user.operand(0);
    int width = session.values.width(user.type());
    if (opcode == Opcode.BITCAST) {
      return session.values.isTracked(source) ? of(source) : null;
    }
    if (!session.values.isNumeric(source)) {
      return null;
    }
    if (opcode == Opcode.ZEXT || opcode == Opcode.SEXT) {
      return session.widening.ofCast(user, width);
    }
    return algebra.resize(of(source), width, false);
  }

  private @Nullable Expr address(User user) {
    Expr base = of(user.operand(0));
    int width = base.width();
    DataLayout.Offset offset = session.layout.offset(user);
    if (offset == null) {
      return user instanceof GetElementPtr address ? scalableAddress(address, base) : null;
    }
    List<Expr> terms = new ArrayList<>(List.of(base, algebra.constant(width, offset.constant())));
    for (DataLayout.ScaledIndex scaled : offset.variable()) {
      if (!session.values.isTracked(scaled.index())) {
        return null;
      }
      Expr index = session.widening.resize(scaled.index(), width, true);
      terms.add(algebra.multiply(index, algebra.constant(width, scaled.scale())));
    }
    return algebra.add(terms);
  }

  private @Nullable Expr scalableAddress(GetElementPtr address, Expr base) {
    if (!(address.sourceType() instanceof VectorType vector)
        || address.operandCount() != 2
        || !session.values.isTracked(address.operand(1))) {
      return null;
    }
    long bits = session.layout.sizeInBits(vector.element()) * vector.length();
    if (bits < Byte.SIZE || Long.bitCount(bits) != 1) {
      return null;
    }
    int width = base.width();
    Expr index = session.widening.resize(address.operand(1), width, true);
    Expr bytes = algebra.constant(width, bits / Byte.SIZE);
    return algebra.add(base, algebra.multiply(List.of(index, bytes, algebra.vscale(width))));
  }

  private @Nullable Expr call(Call call) {
    String name = call.intrinsicName();
    int suffix = name.indexOf('.', "llvm.".length());
    return switch (suffix < 0 ? name : name.substring(0, suffix)) {
      case "llvm.smax" -> algebra.max(argument(call, 0), argument(call, 1), true);
      case "llvm.umax" -> algebra.max(argument(call, 0), argument(call, 1), false);
      case "llvm.smin" -> algebra.min(argument(call, 0), argument(call, 1), true);
      case "llvm.umin" -> algebra.min(argument(call, 0), argument(call, 1), false);
      case "llvm.abs" -> algebra.max(argument(call, 0), algebra.negate(argument(call, 0)), true);
      case "llvm.uadd", "llvm.usub" -> saturating(call);
      case "llvm.vscale" -> algebra.vscale(session.values.width(call.type()));
      case "llvm.expect", "llvm.annotation" -> argument(call, 0);
      default -> returnedArgument(call);
    };
  }

  private @Nullable Expr saturating(Call call) {
    Expr left = argument(call, 0);
    Expr right = argument(call, 1);
    if (call.isIntrinsic("llvm.usub.sat")) {
      return algebra.subtract(left, algebra.min(left, right, false));
    }
    return call.isIntrinsic("llvm.uadd.sat")
        ? algebra.add(algebra.min(left, algebra.not(right), false), right)
        : null;
  }

  private @Nullable Expr returnedArgument(Call call) {
    for (int i = 0; i < call.argumentCount(); i++) {
      if (call.argument(i).type().equals(call.type()) && call.argumentHas(i, "returned")) {
        return argument(call, i);
      }
    }
    return null;
  }

  private Expr argument(Call call, int index) {
    return of(call.argument(index));
  }

  private @Nullable Expr checkedResult(AggregateAccess access) {
    CheckedOperation checked = CheckedOperation.of(access, 0);
    return checked == null
        ? null
        : arithmetic(checked.opcode(), of(checked.left()), of(checked.right()));
  }
}
