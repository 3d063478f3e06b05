package org.philog.ir;

/** An instruction that may have an alignment and a memory ordering. */
public abstract sealed class MemoryAccess extends Instruction permits Load, Store, Atomic {
  private long alignment;
  private String ordering = "";

  MemoryAccess(Opcode opcode, Type type, Value[] operands) {
    super(opcode, type, operands);
  }

  /** The address. */
  public abstract Value pointer();

  /** The type of what is read or written. */
  public abstract Type accessedType();

  /** In bytes; 0 where none is written. */
  public final long alignment() {
    return alignment;
  }

  public final void setAlignment(long alignment) {
    this.alignment = alignment;
    changed();
  }

  /** The scope and orderings as written, such as {@code seq_cst}; empty if this is not atomic. */
  public final String ordering() {
    return ordering;
  }

  public final void setOrdering(String ordering) {
    this.ordering = ordering;
    changed();
  }

  public final boolean isVolatile() {
    return has(Flag.VOLATILE);
  }

  /** Neither volatile nor atomic. */
  public final boolean isSimple() {
    return !isVolatile() && ordering.isEmpty();
  }

  final Instruction copyAccessTo(MemoryAccess copy) {
    copy.alignment = alignment;
    copy.ordering = ordering;
    return copy;
  }
}
