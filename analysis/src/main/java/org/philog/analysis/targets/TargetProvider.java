package org.philog.analysis.targets;

import java.util.List;
import java.util.Locale;
import org.philog.analysis.Facts;
import org.philog.analysis.Provider;
import org.philog.analysis.RowWriter;
import org.philog.ir.Argument;
import org.philog.ir.Block;
import org.philog.ir.Call;
import org.philog.ir.Compare;
import org.philog.ir.Function;
import org.philog.ir.GetElementPtr;
import org.philog.ir.Instruction;
import org.philog.ir.IntConstant;
import org.philog.ir.MemoryAccess;
import org.philog.ir.Opcode;
import org.philog.ir.Type;
import org.philog.ir.Value;

/** Internal. Gives the relations of {@code targets/target.dl}. */
public final class TargetProvider implements Provider {
  private static final int WIDEST_ACCESS = 16;

  @Override
  public List<String> gives() {
    return List.of(
        "cost",
        "target_setting",
        "target_registers",
        "type_legalization",
        "immediate_cost",
        "legal_immediate",
        "address_cost",
        "scale_cost",
        "free_truncation",
        "lowered_to_call",
        "inline_compatible",
        "divergence_source",
        "always_uniform");
  }

  @Override
  public List<String> perFunction() {
    return List.of("cost", "immediate_cost", "address_cost", "free_truncation");
  }

  @Override
  public List<String> needs(String relation) {
    return List.of();
  }

  @Override
  public void provide(String relation, Facts facts, RowWriter out) {
    Target target = Targets.of(facts);
    switch (relation) {
      case "target_setting" ->
          target.settings().forEach((name, value) -> out.put(name).put(value).end());
      case "target_registers" -> {
        out.put("general").put(target.registers(false)).put(target.registerBits(false)).end();
        out.put("vector").put(target.registers(true)).put(target.registerBits(true)).end();
      }
      case "scale_cost" -> scales(target, out);
      case "lowered_to_call" -> {
        for (Function function : facts.module().functions()) {
          rowIf(target.isLoweredToCall(function), function, out);
        }
      }
      default -> {
        for (Function function : facts.functions()) {
          for (Argument argument : function.arguments()) {
            value(relation, argument, target, out);
          }
          for (Block block : function.blocks()) {
            for (Instruction instruction : block) {
              instruction(relation, instruction, target, out);
            }
          }
        }
      }
    }
  }

  private static void scales(Target target, RowWriter out) {
    for (int bytes = 1; bytes <= WIDEST_ACCESS; bytes++) {
      for (int scale = -WIDEST_ACCESS; scale <= WIDEST_ACCESS; scale++) {
        int cost = target.scaleCost(AddressMode.of(true, scale, 0), bytes);
        if (scale != 0 && cost >= 0) {
          out.put(bytes).put(scale).put(cost).end();
        }
      }
    }
  }

  private static void instruction(String relation, Instruction i, Target target, RowWriter out) {
    switch (relation) {
      case "cost" -> {
        Cost cost = target.cost(i);
        for (CostKind kind : CostKind.values()) {
          out.put(i).put(kind.keyword()).put(cost.get(kind)).end();
        }
      }
      case "immediate_cost", "legal_immediate" -> immediates(relation, i, target, out);
      case "address_cost" -> {
        if (i instanceof MemoryAccess access) {
          out.put(i).put(addressCost(access, target)).end();
        }
      }
      case "free_truncation" ->
          rowIf(
              i.opcode() == Opcode.TRUNC && target.isTruncationFree(i.operand(0).type(), i.type()),
              i,
              out);
      case "inline_compatible" -> {
        if (i instanceof Call call
            && call.callee() instanceof Function callee
            && !callee.isDeclaration()
            && target.areInlineCompatible(i.function(), callee)) {
          out.put(i.function()).put(callee).end();
        }
      }
      case "type_legalization" -> {
        value(relation, i, target, out);
        for (Value operand : i.operands()) {
          value(relation, operand, target, out);
        }
      }
      default -> value(relation, i, target, out);
    }
  }

  private static void value(String relation, Value value, Target target, RowWriter out) {
    Type scalar = value.type().scalar();
    if (relation.equals("divergence_source")) {
      rowIf(target.isDivergenceSource(value), value, out);
    } else if (relation.equals("always_uniform")) {
      rowIf(target.isAlwaysUniform(value), value, out);
    } else if (relation.equals("type_legalization")
        && (scalar.isInteger() || scalar.isFloat() || scalar.isPointer())) {
      Legalization fit = target.legalize(value.type());
      out.put(value.type()).put(fit.action().name().toLowerCase(Locale.ROOT));
      out.put(fit.parts()).put(fit.register()).end();
    }
  }

  private static void immediates(String relation, Instruction i, Target target, RowWriter out) {
    for (int n = 0; n < i.operandCount(); n++) {
      if (!(i.operand(n) instanceof IntConstant constant) || !constant.fitsLong()) {
        continue;
      }
      if (relation.equals("immediate_cost")) {
        // Only a commutative operation can swap its first operand into the immediate's place.
        boolean placed = n > 0 || i.opcode().isCommutative() || i instanceof Compare;
        long value = constant.longValue();
        int cost = placed ? target.immediateCost(i.opcode(), value) : target.immediateCost(value);
        out.put(i).put(n).put(cost).end();
        continue;
      }
      if (target.isLegalAddImmediate(constant.longValue())) {
        out.put(constant).put("add").end();
      }
      if (target.isLegalCompareImmediate(constant.longValue())) {
        out.put(constant).put("compare").end();
      }
    }
  }

  private static int addressCost(MemoryAccess access, Target target) {
    if (!(access.pointer() instanceof GetElementPtr address)) {
      return 0;
    }
    AddressMode mode = AddressMode.of(address);
    long bytes = Math.max(0, access.module().dataLayout().storeSize(access.accessedType()));
    return mode == null ? address.operandCount() - 1 : target.addressCost(mode, bytes);
  }

  private static void rowIf(boolean holds, Value value, RowWriter out) {
    if (holds) {
      out.put(value).end();
    }
  }
}
