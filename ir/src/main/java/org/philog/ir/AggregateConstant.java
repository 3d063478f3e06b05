package org.philog.ir;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A struct, array or vector whose operands are its elements. */
public final class AggregateConstant extends Constant {
  private AggregateConstant(Type type, Value[] elements) {
    super(type, elements);
  }

  /** The aggregate of these elements; {@code zeroinitializer} if all are zero. */
  public static Constant of(Type type, List<? extends Constant> elements) {
    return make(type, elements.toArray(NO_OPERANDS));
  }

  private static Constant make(Type type, Value[] elements) {
    for (Value element : elements) {
      if (!((Constant) element).isZero()) {
        return unique(new AggregateConstant(type, elements), "");
      }
    }
    return zero(type);
  }

  @Override
  public @Nullable Constant element(long index) {
    return index >= 0 && index < operands.length ? (Constant) operands[(int) index] : null;
  }

  @Override
  Constant withOperands(Value[] replaced) {
    return make(type, replaced);
  }

  @Override
  public void appendReference(StringBuilder text) {
    boolean packed = type instanceof StructType struct && struct.isPacked();
    text.append(type instanceof ArrayType ? "[" : type.isVector() ? "<" : packed ? "<{ " : "{ ");
    for (int i = 0; i < operands.length; i++) {
      operands[i].appendTyped(text.append(i == 0 ? "" : ", "));
    }
    text.append(type instanceof ArrayType ? "]" : type.isVector() ? ">" : packed ? " }>" : " }");
  }
}
