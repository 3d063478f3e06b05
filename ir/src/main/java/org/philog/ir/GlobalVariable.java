package org.philog.ir;

import org.jspecify.annotations.Nullable;

/** A global variable. Its one operand, if it has one, is the initializer. */
public final class GlobalVariable extends GlobalValue {
  private boolean constant;
  private AttributeSet attributes = AttributeSet.EMPTY;

  public GlobalVariable(Type valueType, int addressSpace) {
    super(valueType, addressSpace);
  }

  @Override
  public boolean isDeclaration() {
    return operands.length == 0;
  }

  public @Nullable Constant initializer() {
    return isDeclaration() ? null : (Constant) operands[0];
  }

  public void setInitializer(Constant initializer) {
    splice(0, operands.length, initializer);
  }

  /** Whether the program surely starts with the initializer's value in the variable. */
  public boolean hasDefinitiveInitializer() {
    return !isDeclaration()
        && !isInterposable()
        && linkage() != Linkage.APPENDING
        && !qualifiers().has("externally_initialized");
  }

  /** Whether it is marked {@code constant}. */
  public boolean isConstant() {
    return constant;
  }

  public void setConstant(boolean constant) {
    this.constant = constant;
    changed();
  }

  public boolean isThreadLocal() {
    return qualifiers().has("thread_local");
  }

  public AttributeSet attributes() {
    return attributes;
  }

  public void setAttributes(AttributeSet attributes) {
    this.attributes = attributes;
    changed();
  }
}
