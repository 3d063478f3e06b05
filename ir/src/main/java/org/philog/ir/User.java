package org.philog.ir;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A value with operands. */
public abstract sealed class User extends Value permits Instruction, Constant, ValueMetadata {
  static final Value[] NO_OPERANDS = {};

  Value[] operands;

  /** The uses of each operand; null while this user is outside the use lists. */
  private @Nullable Use @Nullable [] links;

  User(Type type, Value[] operands) {
    super(type);
    this.operands = operands;
  }

  public final int operandCount() {
    return operands.length;
  }

  public final Value operand(int index) {
    return operands[index];
  }

  /** A snapshot of the operands. */
  public final List<Value> operands() {
    return List.of(operands);
  }

  public final void setOperand(int index, Value value) {
    if (operands[index] == value) {
      return;
    }
    changed();
    operands[index] = value;
    if (links != null) {
      unlink(links[index]);
      links[index] = link(value, index, null);
    }
  }

  /** Replaces each operand that is {@code old}. */
  public final void replaceOperand(Value old, Value replacement) {
    for (int i = 0; i < operands.length; i++) {
      if (operands[i] == old) {
        setOperand(i, replacement);
      }
    }
  }

  /** Records that this user no longer matches the text that it was read from. */
  abstract void changed();

  /** Replaces {@code removed} operands at {@code index} by {@code added}. */
  final void splice(int index, int removed, Value... added) {
    changed();
    int tail = operands.length - index - removed;
    int end = index + added.length;
    Value[] spliced = Arrays.copyOf(operands, end + tail);
    System.arraycopy(added, 0, spliced, index, added.length);
    System.arraycopy(operands, index + removed, spliced, end, tail);
    operands = spliced;
    if (links == null) {
      return;
    }
    for (int i = index; i < index + removed; i++) {
      unlink(links[i]);
    }
    @Nullable Use[] moved = Arrays.copyOf(links, spliced.length);
    System.arraycopy(links, index + removed, moved, end, tail);
    for (int i = index; i < end; i++) {
      moved[i] = link(spliced[i], i, null);
    }
    for (int i = end; i < moved.length; i++) {
      for (Use use = moved[i]; use != null; use = use.sibling) {
        use.index = i;
      }
    }
    links = moved;
  }

  /** Enters the operands' use lists. */
  void linkUses() {
    if (links == null) {
      @Nullable Use[] made = new Use[operands.length];
      for (int i = 0; i < made.length; i++) {
        made[i] = link(operands[i], i, null);
      }
      links = made;
    }
  }

  void unlinkUses() {
    if (links != null) {
      for (Use use : links) {
        unlink(use);
      }
      links = null;
    }
  }

  private @Nullable Use link(Value value, int index, @Nullable Use chain) {
    if (!(value instanceof Constant constant) || value instanceof GlobalValue) {
      return new Use(value, this, index, chain);
    }
    Use uses = chain;
    if (constant.mentionsGlobal()) {
      for (Value part : constant.operands) {
        uses = link(part, index, uses);
      }
    }
    return uses;
  }

  private static void unlink(@Nullable Use chain) {
    for (Use use = chain; use != null; use = use.sibling) {
      use.unlink();
    }
  }
}
