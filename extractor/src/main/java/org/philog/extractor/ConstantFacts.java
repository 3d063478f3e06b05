package org.philog.extractor;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import org.philog.ir.AggregateConstant;
import org.philog.ir.Constant;
import org.philog.ir.ConstantExpression;
import org.philog.ir.DataLayout;
import org.philog.ir.FloatConstant;
import org.philog.ir.GlobalValue;
import org.philog.ir.IntConstant;
import org.philog.ir.NullConstant;
import org.philog.ir.Opcode;
import org.philog.ir.SplatConstant;
import org.philog.ir.StringConstant;
import org.philog.ir.UndefConstant;
import org.philog.ir.Value;
import org.philog.ir.ZeroConstant;

/** The constants that a module mentions: {@code schema/constants.dl}. */
final class ConstantFacts implements Topic {
  @Override
  public List<String> gives() {
    return List.of(
        "constant",
        "as_constant",
        "int_constant",
        "float_constant",
        "string_constant",
        "constant_expression",
        "constant_operand",
        "constant_address");
  }

  @Override
  public void extract(String relation, Scope scope, Output out) {
    for (GlobalValue global : scope.globals) {
      extract(relation, global, out);
    }
    for (Constant constant : scope.constants()) {
      extract(relation, constant, out);
    }
    if (relation.equals("constant") || relation.equals("int_constant")) {
      bytesOfStrings(relation, scope, out);
    }
  }

  /** These are pieces of initializers, though the module does not mention them one by one. */
  private static void bytesOfStrings(String relation, Scope scope, Output out) {
    boolean[] seen = new boolean[1 << Byte.SIZE];
    for (Constant constant : scope.constants()) {
      for (byte value : constant instanceof StringConstant text ? text.bytes() : new byte[0]) {
        if (!seen[Byte.toUnsignedInt(value)]) {
          seen[Byte.toUnsignedInt(value)] = true;
          extract(relation, IntConstant.of(scope.module.types().integer(Byte.SIZE), value), out);
        }
      }
    }
  }

  private static void extract(String relation, Constant c, Output out) {
    switch (relation) {
      case "constant" -> out.putConstant(c).put(kind(c)).end();
      case "as_constant" -> out.put(c).putConstant(c).end();
      case "int_constant" -> {
        if (c instanceof IntConstant integer && integer.fitsLong()) {
          out.put(c).put(integer.longValue()).end();
        }
      }
      case "float_constant" -> {
        if (c instanceof FloatConstant real && real.floatType().bits() <= Double.SIZE) {
          out.put(c).putFloat(real.doubleValue()).end();
        }
      }
      case "string_constant" -> {
        if (c instanceof StringConstant string) {
          String text = new String(string.bytes(), UTF_8);
          out.put(c).put(text.indexOf(0) < 0 ? text : text.substring(0, text.indexOf(0))).end();
        }
      }
      case "constant_expression" -> {
        if (c instanceof ConstantExpression expression) {
          out.put(c).put(expression.opcode().keyword()).end();
        }
      }
      case "constant_operand" -> {
        for (int n = 0; !(c instanceof GlobalValue) && n < c.operandCount(); n++) {
          out.put(c).put(n).put(c.operand(n)).end();
        }
      }
      case "constant_address" -> address(c, out);
      default -> throw new AssertionError(relation);
    }
  }

  private static void address(Constant constant, Output out) {
    DataLayout layout = constant.module().dataLayout();
    Value base = constant;
    long bytes = 0;
    while (base instanceof ConstantExpression expression && expression.type().isPointer()) {
      DataLayout.Offset offset = layout.offset(expression);
      if (offset != null && offset.variable().isEmpty()) {
        bytes += offset.constant();
      } else if (expression.opcode() != Opcode.BITCAST) {
        return;
      }
      base = expression.operand(0);
    }
    if (base instanceof GlobalValue global) {
      out.put(constant).put(global).put(bytes).end();
      out.putConstant(constant).put(global).put(bytes).end();
    }
  }

  private static String kind(Constant c) {
    if (c instanceof IntConstant) {
      return "integer";
    } else if (c instanceof FloatConstant) {
      return "float";
    } else if (c instanceof NullConstant) {
      return "null";
    } else if (c instanceof UndefConstant undefined) {
      return undefined.isPoison() ? "poison" : "undef";
    } else if (c instanceof ZeroConstant) {
      return "zero";
    } else if (c instanceof StringConstant) {
      return "string";
    } else if (c instanceof AggregateConstant || c instanceof SplatConstant) {
      return "aggregate";
    } else if (c instanceof ConstantExpression) {
      return "expression";
    }
    return c instanceof GlobalValue ? "address" : "other";
  }
}
