package org.philog.ir;

import org.jspecify.annotations.Nullable;

/** One mention of a value: operand {@code index} of {@code user} is the value, or contains it. */
public final class Use {
  private final Value value;
  private final User user;
  int index;
  @Nullable Use next;
  private @Nullable Use previous;

  /** The next use within the same operand, where that is a constant with several globals. */
  final @Nullable Use sibling;

  Use(Value value, User user, int index, @Nullable Use sibling) {
    this.value = value;
    this.user = user;
    this.index = index;
    this.sibling = sibling;
    if (user instanceof ValueMetadata) {
      next = value.firstDebugUse;
      value.firstDebugUse = this;
    } else {
      next = value.firstUse;
      value.firstUse = this;
    }
    if (next != null) {
      next.previous = this;
    }
  }

  void unlink() {
    if (next != null) {
      next.previous = previous;
    }
    if (previous != null) {
      previous.next = next;
    } else if (user instanceof ValueMetadata) {
      value.firstDebugUse = next;
    } else {
      value.firstUse = next;
    }
  }

  public Value value() {
    return value;
  }

  /** An instruction, a global or, for a debug use, a {@link ValueMetadata}. */
  public User user() {
    return user;
  }

  public int index() {
    return index;
  }

  /** False where the value sits inside a constant expression, an aggregate or a block address. */
  public boolean isDirect() {
    return user.operand(index) == value;
  }

  /** Makes this use refer to {@code replacement}, rebuilding the constant around it if need be. */
  public void set(Value replacement) {
    Value operand = user.operand(index);
    user.setOperand(
        index, operand == value ? replacement : ((Constant) operand).replacing(value, replacement));
  }
}
