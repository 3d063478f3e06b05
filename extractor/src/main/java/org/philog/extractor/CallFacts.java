package org.philog.extractor;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Call;
import org.philog.ir.ConstantExpression;
import org.philog.ir.Function;
import org.philog.ir.GlobalAlias;
import org.philog.ir.InlineAssembly;
import org.philog.ir.Instruction;
import org.philog.ir.Opcode;
import org.philog.ir.Value;

/** Calls and their operands: the first half of {@code schema/calls.dl}. */
final class CallFacts implements Topic {
  /** Bounds the walk from a callee to a function, since aliases in bad IR may form a cycle. */
  private static final int MOST_ALIASES = 1000;

  @Override
  public List<String> gives() {
    return List.of(
        "called_operand",
        "direct_call",
        "signature_mismatch",
        "indirect_call",
        "assembly_call",
        "intrinsic_call",
        "call_argument",
        "invoke",
        "operand_bundle",
        "bundle_operand");
  }

  @Override
  public void extract(String relation, Scope scope, Output out) {
    for (Call call : scope.calls()) {
      extract(relation, call, out);
    }
  }

  private static void extract(String relation, Call call, Output out) {
    Function callee = directCallee(call);
    boolean isAssembly = call.callee() instanceof InlineAssembly;
    switch (relation) {
      case "called_operand" -> out.put(call).put(call.callee()).end();
      case "direct_call" -> {
        if (callee != null) {
          out.put(call).put(callee).end();
        }
      }
      case "signature_mismatch" -> out.rowIf(callee != null && !fits(call, callee), call);
      case "indirect_call" -> out.rowIf(callee == null && !isAssembly, call);
      case "assembly_call" -> out.rowIf(isAssembly, call);
      case "intrinsic_call" -> {
        if (!call.intrinsicName().isEmpty()) {
          out.put(call).put(IntrinsicNames.withoutTypes(call.intrinsicName())).end();
        }
      }
      case "call_argument" -> {
        for (int n = 0; n < call.argumentCount(); n++) {
          out.put(call).put(n).put(call.argument(n)).end();
        }
      }
      case "invoke" -> {
        if (call.opcode() == Opcode.INVOKE) {
          out.put(call).put(call.successors().get(0)).put(call.successors().get(1)).end();
        }
      }
      case "operand_bundle" -> {
        for (int n = 0; n < call.bundles().size(); n++) {
          out.put(call).put(n).put(call.bundles().get(n).tag()).end();
        }
      }
      case "bundle_operand" -> bundleOperands(call, out);
      default -> throw new AssertionError(relation);
    }
  }

  private static void bundleOperands(Call call, Output out) {
    for (int n = 0; n < call.bundles().size(); n++) {
      Call.Bundle bundle = call.bundles().get(n);
      for (int at = bundle.start(); at < bundle.end(); at++) {
        out.put(call).put(n).put(at - bundle.start()).put(call.operand(at)).end();
      }
    }
  }

  private static boolean fits(Call call, Function callee) {
    return call.functionType() == callee.functionType()
        && call.callingConvention().equals(callee.callingConvention());
  }

  /** The function that a call names, through casts and fixed aliases; otherwise null. */
  static @Nullable Function directCallee(Instruction instruction) {
    if (!(instruction instanceof Call call)) {
      return null;
    }
    Value callee = call.callee();
    for (int step = 0; step < MOST_ALIASES; step++) {
      if (callee instanceof ConstantExpression cast && cast.opcode() == Opcode.BITCAST) {
        callee = cast.operand(0);
      } else if (callee instanceof GlobalAlias alias
          && !alias.isIndirectFunction()
          && !alias.isInterposable()) {
        callee = alias.target();
      } else {
        break;
      }
    }
    return callee instanceof Function function ? function : null;
  }
}
