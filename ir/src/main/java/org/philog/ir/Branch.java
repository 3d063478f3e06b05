package org.philog.ir;

/** {@code br}. The operands are the target, or the condition and the true and false targets. */
public final class Branch extends Instruction {
  public Branch(Block target) {
    this(new Value[] {target});
  }

  public Branch(Value condition, Block ifTrue, Block ifFalse) {
    this(new Value[] {condition, ifTrue, ifFalse});
  }

  private Branch(Value[] operands) {
    super(Opcode.BR, operands[0].type.table.voidType(), operands);
  }

  public boolean isConditional() {
    return operands.length == 3;
  }

  /** Of a conditional branch. */
  public Value condition() {
    return operands[operands.length - 3];
  }

  /** Of a conditional branch. */
  public Block ifTrue() {
    return (Block) operands[1];
  }

  /** Of a conditional branch. */
  public Block ifFalse() {
    return (Block) operands[2];
  }

  /** Of an unconditional branch. */
  public Block target() {
    return (Block) operands[0];
  }

  @Override
  Instruction withOperands(Value[] copied) {
    return new Branch(copied);
  }
}
