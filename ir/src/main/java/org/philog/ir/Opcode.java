package org.philog.ir;

import java.util.Locale;

/** What an instruction or constant expression does. The order groups the families. */
public enum Opcode {
  RET,
  BR,
  SWITCH,
  INDIRECTBR,
  INVOKE,
  CALLBR,
  RESUME,
  CATCHSWITCH,
  CATCHRET,
  CLEANUPRET,
  UNREACHABLE,
  ADD,
  SUB,
  MUL,
  UDIV,
  SDIV,
  UREM,
  SREM,
  SHL,
  LSHR,
  ASHR,
  AND,
  OR,
  XOR,
  FADD,
  FSUB,
  FMUL,
  FDIV,
  FREM,
  TRUNC,
  ZEXT,
  SEXT,
  FPTRUNC,
  FPEXT,
  FPTOUI,
  FPTOSI,
  UITOFP,
  SITOFP,
  PTRTOINT,
  PTRTOADDR,
  INTTOPTR,
  BITCAST,
  ADDRSPACECAST,
  FNEG,
  ICMP,
  FCMP,
  PHI,
  SELECT,
  FREEZE,
  CALL,
  VA_ARG,
  ALLOCA,
  LOAD,
  STORE,
  FENCE,
  CMPXCHG,
  ATOMICRMW,
  GETELEMENTPTR,
  EXTRACTELEMENT,
  INSERTELEMENT,
  SHUFFLEVECTOR,
  EXTRACTVALUE,
  INSERTVALUE,
  LANDINGPAD,
  CATCHPAD,
  CLEANUPPAD,
  /** An instruction of a later LLVM, which may do anything. */
  UNKNOWN;

  private final String keyword = name().toLowerCase(Locale.ROOT);

  public String keyword() {
    return keyword;
  }

  public boolean isTerminator() {
    return within(RET, UNREACHABLE);
  }

  public boolean isBinary() {
    return within(ADD, FREM);
  }

  public boolean isIntegerBinary() {
    return within(ADD, XOR);
  }

  public boolean isCast() {
    return within(TRUNC, ADDRSPACECAST);
  }

  public boolean isCommutative() {
    return this == ADD || this == MUL || within(AND, FADD) || this == FMUL;
  }

  /** Whether this begins a block that only unwinding reaches. */
  public boolean isExceptionPad() {
    return within(LANDINGPAD, CLEANUPPAD) || this == CATCHSWITCH;
  }

  private boolean within(Opcode first, Opcode last) {
    return ordinal() >= first.ordinal() && ordinal() <= last.ordinal();
  }
}
