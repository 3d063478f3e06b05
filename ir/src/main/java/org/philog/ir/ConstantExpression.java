package org.philog.ir;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An operation on constants, such as {@code getelementptr (i8, ptr @g, i64 4)}. Every LLVM from 14
 * to 22 reads getelementptr, bitcast, ptrtoint, inttoptr, addrspacecast, trunc, add, sub and xor;
 * rewrites make no others.
 */
public final class ConstantExpression extends Constant {
  private final Opcode opcode;
  private final int flags;
  private final Details details;

  /**
   * What only some expressions have.
   *
   * @param sourceType what a getelementptr indexes
   * @param inRange the text {@code inrange(-16, 8)} of a getelementptr, or empty
   * @param inRangeOperand the operand that bears that keyword before LLVM 19, or -1
   * @param indices those of extractvalue and insertvalue
   */
  public record Details(
      @Nullable Type sourceType,
      @Nullable Predicate predicate,
      String inRange,
      int inRangeOperand,
      List<Integer> indices) {
    public static final Details NONE = new Details(null, null, "", -1, List.of());
  }

  private ConstantExpression(
      Opcode opcode, Type type, int flags, Details details, Value[] operands) {
    super(type, operands);
    this.opcode = opcode;
    this.flags = flags;
    this.details = details;
  }

  /** Any expression. {@code flags} is a union of {@link Flag#mask}s. */
  public static ConstantExpression of(
      Opcode opcode, Type type, int flags, Details details, List<? extends Value> operands) {
    String key =
        opcode.keyword()
            + flags
            + details.sourceType
            + details.predicate
            + details.inRange
            + details.inRangeOperand
            + details.indices;
    return (ConstantExpression)
        unique(
            new ConstantExpression(opcode, type, flags, details, operands.toArray(NO_OPERANDS)),
            key);
  }

  public static ConstantExpression cast(Opcode opcode, Constant source, Type type) {
    return of(opcode, type, 0, Details.NONE, List.of(source));
  }

  /** A getelementptr whose operands are the pointer and then the indices. */
  public static ConstantExpression getElementPtr(
      Type sourceType, int flags, List<? extends Constant> operands) {
    Type type =
        requireNonNull(
            GetElementPtr.resultType(sourceType, operands.toArray(NO_OPERANDS)), "invalid indices");
    return of(
        Opcode.GETELEMENTPTR,
        type,
        flags,
        new Details(sourceType, null, "", -1, List.of()),
        operands);
  }

  public Opcode opcode() {
    return opcode;
  }

  public int flags() {
    return flags;
  }

  public boolean has(Flag flag) {
    return (flags & flag.mask()) != 0;
  }

  public Details details() {
    return details;
  }

  /** What a getelementptr indexes. */
  public Type sourceType() {
    return requireNonNull(details.sourceType);
  }

  @Override
  Constant withOperands(Value[] replaced) {
    return of(opcode, type, flags, details, List.of(replaced));
  }

  @Override
  public void appendReference(StringBuilder text) {
    Flag.append(text.append(opcode.keyword()), flags);
    if (details.predicate != null) {
      text.append(' ').append(details.predicate.keyword());
    }
    text.append(details.inRange.isEmpty() ? "" : " ").append(details.inRange).append(" (");
    if (details.sourceType != null) {
      text.append(details.sourceType).append(", ");
    }
    for (int i = 0; i < operands.length; i++) {
      operands[i].appendTyped(
          text.append(i == 0 ? "" : ", ").append(i == details.inRangeOperand ? "inrange " : ""));
    }
    for (int index : details.indices) {
      text.append(", ").append(index);
    }
    text.append(opcode.isCast() ? " to " + type + ")" : ")");
  }
}
