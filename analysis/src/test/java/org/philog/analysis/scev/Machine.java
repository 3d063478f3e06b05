package org.philog.analysis.scev;

import org.philog.ir.Argument;
import org.philog.ir.Block;
import org.philog.ir.Call;
import org.philog.ir.Compare;
import org.philog.ir.Flag;
import org.philog.ir.Function;
import org.philog.ir.Instruction;
import org.philog.ir.IntConstant;
import org.philog.ir.IntType;
import org.philog.ir.Opcode;
import org.philog.ir.Phi;
import org.philog.ir.Value;

/** Executes integer instructions of up to 16 bits with poison, as the LangRef defines them. */
final class Machine {
  private final long[] arguments;
  private final long[] results;
  private final boolean[] poisoned;
  private boolean undefined;

  Machine(Function function, long... arguments) {
    this.arguments = arguments;
    results = new long[function.instructionCount()];
    poisoned = new boolean[results.length];
  }

  static long unsigned(long value, int width) {
    return value & ((1L << width) - 1);
  }

  static long signed(long value, int width) {
    return (value << -width) >> -width;
  }

  static long read(long value, int width, boolean signed) {
    return signed ? signed(value, width) : unsigned(value, width);
  }

  static int width(Value value) {
    return ((IntType) value.type()).bits();
  }

  /** The unsigned bits of a value; for poison, those that wrapping arithmetic gave. */
  long get(Value value) {
    if (value instanceof IntConstant constant) {
      return constant.unsignedLongValue();
    }
    return value instanceof Argument argument
        ? arguments[argument.index()]
        : results[((Instruction) value).ordinal()];
  }

  boolean isPoison(Value value) {
    return value instanceof Instruction instruction && poisoned[instruction.ordinal()];
  }

  boolean isUndefined() {
    return undefined;
  }

  /** Reads a condition on which control depends. */
  boolean decide(Value condition) {
    undefined |= isPoison(condition);
    return get(condition) != 0;
  }

  void enter(Block block, Block from) {
    long[] before = results.clone();
    boolean[] poisonBefore = poisoned.clone();
    for (Instruction at = block.first(); at instanceof Phi phi; at = at.next()) {
      Value value = phi.valueFrom(from);
      int source = value instanceof Instruction instruction ? instruction.ordinal() : -1;
      results[phi.ordinal()] = source < 0 ? get(value) : before[source];
      poisoned[phi.ordinal()] = source >= 0 && poisonBefore[source];
    }
  }

  void execute(Instruction instruction) {
    if (!instruction.hasResult()) {
      boolean assumed = decide(instruction.operand(0));
      undefined |= !assumed;
      return;
    }
    Value left = instruction.operand(0);
    Value right = instruction.operand(Math.min(1, instruction.operandCount() - 1));
    boolean poison = isPoison(left) || isPoison(right);
    long result;
    if (instruction.opcode() == Opcode.SELECT) {
      Value chosen = instruction.operand(get(left) != 0 ? 1 : 2);
      result = get(chosen);
      poison = isPoison(left) || isPoison(chosen);
    } else {
      result = compute(instruction, left, right, instruction.opcode() == Opcode.SEXT);
      poison |= breaksPromise(instruction, left, right);
    }
    results[instruction.ordinal()] = unsigned(result, width(instruction));
    poisoned[instruction.ordinal()] = poison;
  }

  private boolean breaksPromise(Instruction instruction, Value left, Value right) {
    int width = width(left);
    for (Flag flag : new Flag[] {Flag.NSW, Flag.NUW}) {
      if (instruction.has(flag)) {
        long exact = compute(instruction, left, right, flag == Flag.NSW);
        if (exact != read(exact, width, flag == Flag.NSW)) {
          return true;
        }
      }
    }
    return (instruction.has(Flag.DISJOINT) && (get(left) & get(right)) != 0)
        || (instruction.has(Flag.NNEG) && signed(get(left), width) < 0)
        || (instruction.has(Flag.SAMESIGN) && signed(get(left) ^ get(right), width) < 0);
  }

  private long compute(Instruction instruction, Value left, Value right, boolean signed) {
    int width = width(left);
    long x = read(get(left), width, signed);
    long y = read(get(right), width, signed);
    long sx = signed(x, width);
    long sy = signed(y, width);
    return switch (instruction.opcode()) {
      case ADD -> x + y;
      case SUB -> x - y;
      case MUL -> x * y;
      case SHL -> x << get(right);
      case LSHR -> x >> y;
      case ASHR -> sx >> y;
      case AND -> x & y;
      case OR -> x | y;
      case XOR -> x ^ y;
      case UDIV, UREM, SDIV, SREM -> divide(instruction.opcode(), left, right, x, y);
      case ICMP -> compare((Compare) instruction, x, y, sx, sy) ? 1 : 0;
      case CALL -> intrinsic((Call) instruction, x, y, width);
      default -> x;
    };
  }

  private long divide(Opcode opcode, Value left, Value right, long x, long y) {
    int width = width(left);
    boolean signed = opcode == Opcode.SDIV || opcode == Opcode.SREM;
    long dividend = read(x, width, signed);
    long divisor = read(y, width, signed);
    undefined |= divisor == 0 || isPoison(right) || (divisor == -1 && x == 1L << (width - 1));
    if (undefined) {
      return 0;
    }
    return opcode == Opcode.UDIV || opcode == Opcode.SDIV ? dividend / divisor : dividend % divisor;
  }

  private static boolean compare(Compare compare, long x, long y, long sx, long sy) {
    return switch (compare.predicate()) {
      case EQ -> x == y;
      case NE -> x != y;
      case ULT -> x < y;
      case ULE -> x <= y;
      case UGT -> x > y;
      case UGE -> x >= y;
      case SLT -> sx < sy;
      case SLE -> sx <= sy;
      case SGT -> sx > sy;
      default -> sx >= sy;
    };
  }

  private static long intrinsic(Call call, long x, long y, int width) {
    return switch (call.intrinsicName().substring(5, 9)) {
      case "smax" -> Math.max(signed(x, width), signed(y, width));
      case "smin" -> Math.min(signed(x, width), signed(y, width));
      case "umax" -> Math.max(x, y);
      case "umin" -> Math.min(x, y);
      case "usub" -> Math.max(0, x - y);
      default -> Math.min(unsigned(-1, width), x + y);
    };
  }
}
