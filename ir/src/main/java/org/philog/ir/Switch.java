package org.philog.ir;

/**
 * {@code switch}. The operands are the condition, the default, and each case's value and target.
 */
public final class Switch extends Instruction {
  /** Takes over the array. */
  public Switch(Value... operands) {
    super(Opcode.SWITCH, operands[0].type.table.voidType(), operands);
  }

  public Value condition() {
    return operands[0];
  }

  public Block defaultTarget() {
    return (Block) operands[1];
  }

  public void setDefaultTarget(Block target) {
    setOperand(1, target);
  }

  public int caseCount() {
    return operands.length / 2 - 1;
  }

  public IntConstant caseValue(int index) {
    return (IntConstant) operands[2 * index + 2];
  }

  public Block caseTarget(int index) {
    return (Block) operands[2 * index + 3];
  }

  /** Where control goes when the condition is {@code value}. */
  public Block targetOf(IntConstant value) {
    for (int i = 0; i < caseCount(); i++) {
      if (caseValue(i) == value) {
        return caseTarget(i);
      }
    }
    return defaultTarget();
  }

  /** Adds a case, and drops the branch weights. The target's phis are left as they are. */
  public void addCase(IntConstant value, Block target) {
    splice(operands.length, 0, value, target);
    setMetadata("prof", null);
  }

  /** Removes a case, and drops the branch weights. The target's phis are left as they are. */
  public void removeCase(int index) {
    splice(2 * index + 2, 2);
    setMetadata("prof", null);
  }

  @Override
  Instruction withOperands(Value[] copied) {
    return new Switch(copied);
  }
}
