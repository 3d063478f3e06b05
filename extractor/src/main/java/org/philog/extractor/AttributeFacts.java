package org.philog.extractor;

import java.util.List;
import org.philog.ir.Argument;
import org.philog.ir.Attribute;
import org.philog.ir.AttributeSet;
import org.philog.ir.Call;
import org.philog.ir.Function;
import org.philog.ir.Type;
import org.philog.ir.Value;

/** The attributes of functions and calls: the second half of {@code schema/calls.dl}. */
final class AttributeFacts implements Topic {
  private static final int NO_POSITION = -1;

  @Override
  public List<String> gives() {
    return List.of(
        "function_attribute",
        "parameter_attribute",
        "return_attribute",
        "call_attribute",
        "call_argument_attribute",
        "call_return_attribute");
  }

  @Override
  public void extract(String relation, Scope scope, Output out) {
    if (relation.startsWith("call_")) {
      for (Call call : scope.calls()) {
        extract(relation, call, out);
      }
    } else {
      for (Function function : scope.module.functions()) {
        extract(relation, function, out);
      }
    }
  }

  private static void extract(String relation, Function function, Output out) {
    switch (relation) {
      case "function_attribute" -> write(function, NO_POSITION, function.attributes(), out);
      case "return_attribute" -> write(function, NO_POSITION, function.resultAttributes(), out);
      case "parameter_attribute" -> {
        for (Argument argument : function.arguments()) {
          write(function, argument.index(), argument.attributes(), out);
        }
      }
      default -> throw new AssertionError(relation);
    }
  }

  private static void extract(String relation, Call call, Output out) {
    switch (relation) {
      case "call_attribute" -> write(call, NO_POSITION, call.attributes(), out);
      case "call_return_attribute" -> write(call, NO_POSITION, call.resultAttributes(), out);
      case "call_argument_attribute" -> {
        for (int n = 0; n < call.argumentCount(); n++) {
          write(call, n, call.argumentAttributes(n), out);
        }
      }
      default -> throw new AssertionError(relation);
    }
  }

  private static void write(Value owner, int position, AttributeSet attributes, Output out) {
    if (attributes.isEmpty()) {
      return;
    }
    for (Attribute attribute : attributes.all()) {
      out.put(owner);
      if (position != NO_POSITION) {
        out.put(position);
      }
      Type type = attribute.type();
      out.put(attribute.name()).put(type == null ? attribute.argument() : type.toString()).end();
    }
  }
}
