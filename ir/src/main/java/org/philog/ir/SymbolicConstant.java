package org.philog.ir;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** An address that only the linker or loader can work out. Operand 0 is the global behind it. */
public final class SymbolicConstant extends Constant {
  /** The forms, named as their keywords. */
  public enum Kind {
    /** The operands are the function and the block. */
    BLOCKADDRESS,
    DSO_LOCAL_EQUIVALENT,
    NO_CFI,
    PTRAUTH
  }

  private final Kind kind;

  private SymbolicConstant(Kind kind, Type type, Value[] operands) {
    super(type, operands);
    this.kind = kind;
  }

  public static SymbolicConstant of(Kind kind, Type type, List<? extends Value> operands) {
    if (kind == Kind.BLOCKADDRESS) {
      type.table.module.hasBlockAddresses = true;
    }
    return (SymbolicConstant)
        unique(new SymbolicConstant(kind, type, operands.toArray(NO_OPERANDS)), kind);
  }

  public Kind kind() {
    return kind;
  }

  /** The block of a {@code blockaddress}; null for the other kinds. */
  public @Nullable Block block() {
    return kind == Kind.BLOCKADDRESS ? (Block) operands[1] : null;
  }

  @Override
  Value replacing(Value old, Value replacement) {
    // A block that is gone is replaced by a constant, which stands for the whole address.
    if (old == block() && replacement instanceof Constant address) {
      return ConstantExpression.cast(Opcode.INTTOPTR, address, type);
    }
    return super.replacing(old, replacement);
  }

  @Override
  Constant withOperands(Value[] replaced) {
    boolean isGone = kind != Kind.PTRAUTH && !(replaced[0] instanceof GlobalValue);
    return isGone ? poison(type) : of(kind, type, List.of(replaced));
  }

  @Override
  public void appendReference(StringBuilder text) {
    text.append(kind.name().toLowerCase(Locale.ROOT));
    switch (kind) {
      case BLOCKADDRESS ->
          text.append('(')
              .append(operands[0].reference())
              .append(", ")
              .append(operands[1].reference())
              .append(')');
      case DSO_LOCAL_EQUIVALENT, NO_CFI -> operands[0].appendReference(text.append(' '));
      case PTRAUTH -> {
        for (int i = 0; i < operands.length; i++) {
          operands[i].appendTyped(text.append(i == 0 ? " (" : ", "));
        }
        text.append(')');
      }
    }
  }
}
