package org.philog.ir;

/** The LangRef's rules on poison. Each method is false where it is unsure. */
public final class Poison {
  /** The flags that make a result poison where their promise is broken. */
  private static final int FLAGS = (Flag.REASSOC.mask() - 1) | Flag.NNAN.mask() | Flag.NINF.mask();

  private Poison() {}

  /** Whether poison in this operand makes running the instruction undefined behaviour. */
  public static boolean isFatal(Instruction user, int operand) {
    if (user instanceof Call call) {
      return operand < call.argumentCount() && call.argumentHas(operand, "noundef");
    }
    return switch (user.opcode()) {
      case UDIV, SDIV, UREM, SREM -> operand == 1;
      case BR, SWITCH -> operand == 0;
      default -> user instanceof MemoryAccess access && access.pointer() == user.operand(operand);
    };
  }

  /** Whether poison in this operand makes the result poison, lane by lane in a vector. */
  public static boolean spreads(Instruction user, int operand) {
    Opcode opcode = user.opcode();
    return switch (opcode) {
      case FNEG, ICMP, FCMP, GETELEMENTPTR -> true;
      case SELECT -> operand == 0;
      default -> opcode.isBinary() || opcode.isCast();
    };
  }

  /** Whether an argument or instruction is, by its own text, neither poison nor undef. */
  public static boolean isRuledOut(Value value) {
    if (value instanceof Argument argument) {
      return argument.attributes().has("noundef");
    }
    if (value instanceof Call call) {
      return call.resultAttributes().has("noundef");
    }
    return value instanceof Instruction instruction
        && (instruction instanceof Alloca
            || instruction.opcode() == Opcode.FREEZE
            || instruction.metadata("noundef") != null);
  }

  /** Whether the instruction has a flag, such as {@code nsw}, that can make it poison. */
  public static boolean hasFlags(Instruction instruction) {
    return (instruction.flags() & FLAGS) != 0;
  }

  public static void dropFlags(Instruction instruction) {
    instruction.setFlags(instruction.flags() & ~FLAGS);
  }
}
