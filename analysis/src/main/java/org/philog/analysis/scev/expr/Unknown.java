package org.philog.analysis.scev.expr;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.flow.Site;
import org.philog.ir.Argument;
import org.philog.ir.Instruction;
import org.philog.ir.Value;

/** A value that the algebra does not look into, such as an argument or a load. */
public final class Unknown extends Expr {
  private final Value value;

  /** The place among arguments and instructions, fixed now since rewrites may move them. */
  private final int place;

  Unknown(Value value, int width, @Nullable Site home) {
    super(Kind.UNKNOWN, width, List.of(), home);
    this.value = value;
    if (value instanceof Instruction instruction) {
      place = instruction.function().arguments().size() + instruction.ordinal();
    } else {
      place = value instanceof Argument argument ? argument.index() : -1;
    }
  }

  public Value value() {
    return value;
  }

  String name() {
    return value.reference();
  }

  @Override
  public @Nullable Unknown pointerBase() {
    return value.type().isPointer() ? this : null;
  }

  int compareTo(Unknown other) {
    int order = Boolean.compare(isPointer(), other.isPointer());
    if (order == 0) {
      order = Integer.compare(place, other.place);
    }
    if (order == 0 && place < 0) {
      order = name().compareTo(other.name());
    }
    return order != 0 ? order : Integer.compare(id(), other.id());
  }
}
