package org.philog.ir;

import java.util.List;

/** {@code i32 (ptr, ...)}. */
public final class FunctionType extends Type {
  private final Type result;
  private final List<Type> parameters;
  private final boolean variadic;

  FunctionType(Type result, List<Type> parameters, boolean variadic) {
    super(
        result.table,
        text(result, parameters, variadic),
        Math.max(result.depth(), Types.deepest(parameters)) + 1);
    this.result = result;
    this.parameters = List.copyOf(parameters);
    this.variadic = variadic;
  }

  private static String text(Type result, List<Type> parameters, boolean variadic) {
    String rest = !variadic ? "" : parameters.isEmpty() ? "..." : ", ...";
    return result + " (" + Types.join(parameters) + rest + ")";
  }

  public Type result() {
    return result;
  }

  public List<Type> parameters() {
    return parameters;
  }

  public boolean isVariadic() {
    return variadic;
  }
}
