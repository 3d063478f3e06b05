package org.philog.ir.fold;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.philog.ir.AggregateConstant;
import org.philog.ir.Call;
import org.philog.ir.Constant;
import org.philog.ir.FloatConstant;
import org.philog.ir.IntConstant;
import org.philog.ir.IntType;
import org.philog.ir.Opcode;
import org.philog.ir.Predicate;
import org.philog.ir.Type;

/** Calls of intrinsics that do nothing but compute their result. */
final class IntrinsicFolding {
  private static final String REDUCE = "vector.reduce.";
  private static final String WITH_OVERFLOW = ".with.overflow";

  private IntrinsicFolding() {}

  /** {@code arguments} leaves out those that are metadata. */
  static @Nullable Constant fold(Call call, List<Constant> arguments) {
    String name = Intrinsics.nameOf(call);
    if (name.isEmpty() || arguments.isEmpty() || !call.bundles().isEmpty()) {
      return null;
    }
    if (name.startsWith("experimental.constrained.fcmp")) {
      return constrainedCompare(call, arguments);
    }
    if (call.hasAttribute("strictfp") && arguments.get(0).type().scalar().isFloat()) {
      return null;
    }
    if (name.startsWith(REDUCE)) {
      return reduce(name.substring(REDUCE.length()), arguments.get(0));
    }
    if (name.endsWith(WITH_OVERFLOW)) {
      return withOverflow(name, call.type(), arguments);
    }
    return ConstantFolder.eachLane(call, arguments);
  }

  /** One lane of an intrinsic that treats its lanes alike. */
  static @Nullable Constant scalar(Call call, Type type, List<Constant> arguments) {
    List<IntConstant> integers = new ArrayList<>();
    List<FloatConstant> floats = new ArrayList<>();
    for (Constant argument : arguments) {
      if (argument instanceof IntConstant integer) {
        integers.add(integer);
      } else if (argument instanceof FloatConstant number) {
        floats.add(number);
      }
    }
    String name = Intrinsics.nameOf(call);
    if (integers.size() == arguments.size() && type instanceof IntType integer) {
      return IntegerFolding.intrinsic(name, integer, integers);
    }
    return floats.size() == arguments.size()
        ? new FloatFolding(call).intrinsic(name, type, floats)
        : null;
  }

  /** Only a NaN raises an exception, so for other numbers this is a plain {@code fcmp}. */
  private static @Nullable Constant constrainedCompare(Call call, List<Constant> arguments) {
    FloatFolding floats = new FloatFolding(call);
    if (arguments.size() != 2
        || call.argumentCount() != 4
        || !(arguments.get(0) instanceof FloatConstant a && floats.isOrdered(a))
        || !(arguments.get(1) instanceof FloatConstant b && floats.isOrdered(b))) {
      return null;
    }
    for (Predicate predicate : Predicate.values()) {
      if (predicate.isFloat()
          && call.argument(2).reference().equals("!\"" + predicate.keyword() + "\"")) {
        return floats.compare(predicate, a, b);
      }
    }
    return null;
  }

  private static @Nullable Constant withOverflow(String name, Type type, List<Constant> arguments) {
    if (arguments.size() != 2
        || !(arguments.get(0) instanceof IntConstant a)
        || !(arguments.get(1) instanceof IntConstant b)) {
      return null;
    }
    Opcode opcode = Intrinsics.checkedOpcode(name);
    Constant wrapped = opcode == null ? null : IntegerFolding.binary(opcode, 0, a, b);
    if (opcode == null || wrapped == null) {
      return null;
    }
    boolean overflows = IntegerFolding.overflows(opcode, name.charAt(0) == 's', a, b);
    return AggregateConstant.of(type, List.of(wrapped, IntConstant.of(type.types(), overflows)));
  }

  private static @Nullable Constant reduce(String operation, Constant vector) {
    List<Constant> lanes = ElementFolding.elements(vector);
    Constant result = lanes == null ? null : lanes.get(0);
    for (int i = 1; lanes != null && i < lanes.size(); i++) {
      if (!(result instanceof IntConstant a) || !(lanes.get(i) instanceof IntConstant b)) {
        return null;
      }
      result =
          switch (operation) {
            case "add", "mul", "and", "or", "xor" ->
                IntegerFolding.binary(Opcode.valueOf(operation.toUpperCase(Locale.ROOT)), 0, a, b);
            default -> IntegerFolding.intrinsic(operation, a.intType(), List.of(a, b));
          };
    }
    return result instanceof IntConstant ? result : null;
  }
}
