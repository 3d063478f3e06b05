package org.philog.ir;

/** An {@code alias} or an {@code ifunc}. Its one operand is the aliasee or the resolver. */
public final class GlobalAlias extends GlobalValue {
  private final boolean indirectFunction;

  public GlobalAlias(Type valueType, int addressSpace, boolean indirectFunction) {
    super(valueType, addressSpace);
    this.indirectFunction = indirectFunction;
  }

  /** Whether this is an {@code ifunc}, whose address its target returns when the program loads. */
  public boolean isIndirectFunction() {
    return indirectFunction;
  }

  public Constant target() {
    return (Constant) operands[0];
  }

  public void setTarget(Constant target) {
    splice(0, operands.length, target);
  }

  @Override
  public boolean isDeclaration() {
    return false;
  }
}
