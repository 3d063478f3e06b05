package org.philog.ir;

/** What an instruction may do besides giving its result. Every doubt counts as "may". */
public final class Effects {
  private static final int READ = 1;
  private static final int WRITE = 2;

  private Effects() {}

  public static boolean mayReadMemory(Instruction instruction) {
    return (access(instruction) & READ) != 0;
  }

  /** Volatile and ordered atomic loads count as writes. */
  public static boolean mayWriteMemory(Instruction instruction) {
    return (access(instruction) & WRITE) != 0;
  }

  /** Whether an exception may leave the function from here. */
  public static boolean mayThrow(Instruction instruction) {
    return switch (instruction.opcode()) {
      case CALL, CALLBR ->
          !((Call) instruction).hasAttribute("nounwind") && !surelyReturns((Call) instruction);
      case RESUME, CLEANUPRET, CATCHSWITCH, UNKNOWN -> true;
      default -> false;
    };
  }

  /** Whether the instruction surely ends, rather than loop, exit or trap. */
  public static boolean willReturn(Instruction instruction) {
    if (instruction instanceof Call call) {
      return call.hasAttribute("willreturn") || surelyReturns(call);
    }
    return instruction.opcode() != Opcode.UNKNOWN
        && !(instruction instanceof MemoryAccess access && access.isVolatile());
  }

  /** Whether control surely goes on to the next instruction or a successor. */
  public static boolean alwaysContinues(Instruction instruction) {
    Opcode opcode = instruction.opcode();
    return opcode != Opcode.RET
        && opcode != Opcode.UNREACHABLE
        && opcode != Opcode.CATCHPAD
        && !mayThrow(instruction)
        && willReturn(instruction);
  }

  public static boolean hasSideEffects(Instruction instruction) {
    return mayWriteMemory(instruction) || mayThrow(instruction) || !willReturn(instruction);
  }

  /** Whether the instruction could be erased if its result had no use. */
  public static boolean isRemovable(Instruction instruction) {
    if (instruction.isTerminator() || instruction.opcode().isExceptionPad()) {
      return false;
    }
    if (instruction instanceof Call call
        && (call.isIntrinsic("llvm.dbg")
            || call.has(Flag.MUSTTAIL)
            || call.type == call.type.table.token()
            || (call.callee() instanceof InlineAssembly assembly && assembly.hasSideEffects()))) {
      return false;
    }
    return !hasSideEffects(instruction);
  }

  /** LLVM gives these their attributes whether or not the declaration states them. */
  private static boolean surelyReturns(Call call) {
    return call.isIntrinsic("llvm.dbg")
        || call.isIntrinsic("llvm.assume")
        || call.isIntrinsic("llvm.lifetime")
        || NumericIntrinsic.isCalledBy(call);
  }

  private static int access(Instruction instruction) {
    return switch (instruction.opcode()) {
      case LOAD -> isUnordered((MemoryAccess) instruction) ? READ : READ | WRITE;
      case STORE -> isUnordered((MemoryAccess) instruction) ? WRITE : READ | WRITE;
      case CALL, INVOKE, CALLBR -> access((Call) instruction);
      case FENCE, CMPXCHG, ATOMICRMW, VA_ARG, CATCHPAD, CATCHRET, UNKNOWN -> READ | WRITE;
      default -> 0;
    };
  }

  private static boolean isUnordered(MemoryAccess access) {
    return !access.isVolatile()
        && (access.ordering().isEmpty() || access.ordering().endsWith("unordered"));
  }

  private static int access(Call call) {
    int access = allowed(call.attributes());
    Function callee = call.calledFunction();
    // A bundle may let the callee touch more than its own attributes say.
    if (callee != null && call.bundles().isEmpty()) {
      access &= allowed(callee.attributes());
      if (access != 0 && (call.isIntrinsic("llvm.dbg") || NumericIntrinsic.isCalledBy(call))) {
        return 0;
      }
    }
    return access;
  }

  private static int allowed(AttributeSet attributes) {
    String memory = attributes.argument("memory");
    if (memory != null) {
      return (memory.contains("read") ? READ : 0) | (memory.contains("write") ? WRITE : 0);
    }
    if (attributes.has("readnone")) {
      return 0;
    }
    return (attributes.has("writeonly") ? 0 : READ) | (attributes.has("readonly") ? 0 : WRITE);
  }
}
