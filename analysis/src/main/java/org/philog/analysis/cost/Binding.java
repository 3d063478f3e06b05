package org.philog.analysis.cost;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Argument;
import org.philog.ir.Call;
import org.philog.ir.Constant;
import org.philog.ir.Function;

/** Constants for some of a function's arguments. Immutable; equal if all are the same. */
public final class Binding {
  private final Function function;
  private final @Nullable Constant[] constants;

  private Binding(Function function, @Nullable Constant[] constants) {
    this.function = function;
    this.constants = constants;
  }

  /** No argument is constant. */
  public static Binding of(Function function) {
    return new Binding(function, new Constant[function.arguments().size()]);
  }

  public static Binding of(Argument argument, Constant constant) {
    return of(argument.function()).with(argument.index(), constant);
  }

  public Binding with(int index, Constant constant) {
    @Nullable Constant[] more = constants.clone();
    more[index] = constant;
    return new Binding(function, more);
  }

  public Function function() {
    return function;
  }

  public @Nullable Constant get(Argument argument) {
    return constants[argument.index()];
  }

  /** The constant of one of {@link #arguments}. */
  public Constant constant(Argument argument) {
    return Objects.requireNonNull(get(argument));
  }

  /** The arguments that are constant, in order. */
  public List<Argument> arguments() {
    List<Argument> bound = new ArrayList<>();
    for (int i = 0; i < constants.length; i++) {
      if (constants[i] != null) {
        bound.add(function.argument(i));
      }
    }
    return bound;
  }

  /** The place of the first constant argument. */
  public int firstIndex() {
    int index = 0;
    while (index < constants.length && constants[index] == null) {
      index++;
    }
    return index;
  }

  /** Whether this has all the constants of another binding of the same function. */
  public boolean includes(Binding other) {
    for (int i = 0; i < constants.length; i++) {
      if (other.constants[i] != null && !other.constants[i].equals(constants[i])) {
        return false;
      }
    }
    return true;
  }

  /** Whether the call passes all these constants. It may call the function or a clone of it. */
  public boolean isPassedBy(Call call) {
    for (int i = 0; i < constants.length; i++) {
      if (constants[i] != null && !call.argument(i).equals(constants[i])) {
        return false;
      }
    }
    return true;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Binding binding
        && function.equals(binding.function)
        && Arrays.equals(constants, binding.constants);
  }

  @Override
  public int hashCode() {
    return 31 * function.hashCode() + Arrays.hashCode(constants);
  }
}
