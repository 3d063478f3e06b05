package org.philog.ir;

/** {@code icmp} or {@code fcmp}. */
public final class Compare extends Instruction {
  private Predicate predicate;

  public Compare(Predicate predicate, Value left, Value right) {
    super(
        predicate.isFloat() ? Opcode.FCMP : Opcode.ICMP,
        left.type.withScalar(left.type.table.bool()),
        new Value[] {left, right});
    this.predicate = predicate;
  }

  public Predicate predicate() {
    return predicate;
  }

  public void setPredicate(Predicate predicate) {
    this.predicate = predicate;
    changed();
  }

  public Value left() {
    return operands[0];
  }

  public Value right() {
    return operands[1];
  }

  @Override
  Instruction withOperands(Value[] copied) {
    return new Compare(predicate, copied[0], copied[1]);
  }
}
