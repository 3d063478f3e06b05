package org.philog.transforms.lsr;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.lsr.model.Inductions;
import org.philog.analysis.lsr.model.Linear;
import org.philog.analysis.lsr.recipe.Sum;
import org.philog.analysis.lsr.search.Register;
import org.philog.analysis.lsr.search.Solution;
import org.philog.ir.Block;
import org.philog.ir.Call;
import org.philog.ir.DebugRecord;
import org.philog.ir.Instruction;
import org.philog.ir.IntConstant;
import org.philog.ir.Metadata;
import org.philog.ir.MetadataNode;
import org.philog.ir.MetadataOperand;
import org.philog.ir.Phi;
import org.philog.ir.Types;
import org.philog.ir.Use;
import org.philog.ir.Value;
import org.philog.ir.ValueMetadata;

/**
 * Keeps source variables visible to a debugger when the induction values that held them die. One
 * with a constant step is described as {@code start + (new - new start) / new step * step}. Any
 * other is left to be shown as optimized out.
 */
final class DebugValues {
  private final Solution solution;
  private final Inductions inductions;
  private final Map<Register, Value> variables;
  private final Block preheader;
  private final Types types;

  DebugValues(Solution solution, Map<Register, Value> variables, Block preheader) {
    this.solution = solution;
    this.variables = variables;
    this.preheader = preheader;
    inductions = solution.problem().inductions();
    types = preheader.module().types();
  }

  void rescue() {
    for (Map.Entry<Instruction, Linear> entry : inductions.values().entrySet()) {
      for (Use mention : entry.getKey().debugUses()) {
        rescue(mention, entry.getValue());
      }
    }
  }

  private void rescue(Use mention, Linear value) {
    for (Register variable : solution.variables()) {
      Value phi = variables.get(variable);
      if (phi != null
          && variable.value().equals(value)
          && phi.type().equals(mention.value().type())) {
        mention.set(phi);
        return;
      }
    }
    for (Register variable : solution.variables()) {
      if (variables.get(variable) instanceof Phi phi
          && mention.user() instanceof ValueMetadata location
          && !location.isList()) {
        Description description = describe(value, variable.value(), phi);
        if (description != null) {
          replace(location, description);
          return;
        }
      }
    }
  }

  private @Nullable Description describe(Linear value, Linear variable, Phi phi) {
    if (!value.step().isConstant() || !variable.step().isConstant()) {
      return null;
    }
    long ratio = value.step().constant() / variable.step().constant();
    boolean divides = ratio * variable.step().constant() == value.step().constant();
    // The upper bits of a narrow variable's register are unknown, so nothing may depend on them.
    if (variable.width() < (divides ? value.width() : Long.SIZE)) {
      return null;
    }
    Description description = new Description();
    description.push(phi);
    description.push(phi.valueFrom(preheader));
    description.steps.add("DW_OP_minus");
    if (!divides) {
      description.apply("DW_OP_div", variable.step().constant());
    }
    description.apply("DW_OP_mul", divides ? ratio : value.step().constant());
    return addStart(description, value.start()) ? description : null;
  }

  /** A start is at hand if it is a constant, or a constant away from that of an old variable. */
  private boolean addStart(Description description, Sum start) {
    if (start.isConstant()) {
      description.apply("DW_OP_plus", start.constant());
      return true;
    }
    for (Phi old : solution.problem().loop().header().block().phis()) {
      Sum known = inductions.isInduction(old) ? inductions.linear(old).start() : null;
      if (known != null && known.equals(start.withConstant(known.constant()))) {
        description.push(old.valueFrom(preheader));
        description.steps.add("DW_OP_plus");
        description.apply("DW_OP_plus", start.constant() - known.constant());
        return true;
      }
    }
    return false;
  }

  private void replace(ValueMetadata location, Description description) {
    Instruction owner = location.owner();
    if (owner == null) {
      return;
    }
    ValueMetadata arguments = new ValueMetadata(types, description.arguments);
    if (owner instanceof Call call
        && call.isIntrinsic("llvm.dbg.value")
        && call.argument(0) instanceof MetadataOperand first
        && first.metadata() == location) {
      if (call.argument(2) instanceof MetadataOperand third && isPlain(third.metadata())) {
        Instruction twin = call.copy();
        twin.setOperand(0, new MetadataOperand(types, arguments));
        twin.setOperand(2, new MetadataOperand(types, description.expression()));
        twin.insertBefore(call);
        call.erase();
      }
      return;
    }
    List<DebugRecord> records = new ArrayList<>();
    for (DebugRecord record : owner.debugRecords()) {
      List<Metadata> parts = new ArrayList<>(record.arguments());
      if (record.kind().equals("value") && parts.get(0) == location && isPlain(parts.get(2))) {
        parts.set(0, arguments);
        parts.set(2, description.expression());
      }
      records.add(new DebugRecord(record.kind(), parts));
    }
    owner.setDebugRecords(records);
  }

  private static boolean isPlain(Metadata expression) {
    return expression instanceof MetadataNode node && node.operands().isEmpty();
  }

  /** A program for DWARF's stack machine, and the values that it reads. */
  private static final class Description {
    final List<Value> arguments = new ArrayList<>();
    final List<String> steps = new ArrayList<>();

    void push(Value value) {
      if (value instanceof IntConstant constant) {
        push(constant.longValue());
        return;
      }
      if (!arguments.contains(value)) {
        arguments.add(value);
      }
      steps.addAll(List.of("DW_OP_LLVM_arg", Integer.toString(arguments.indexOf(value))));
    }

    private void push(long number) {
      steps.addAll(List.of("DW_OP_consts", Long.toUnsignedString(number)));
    }

    void apply(String operation, long number) {
      if (number != (operation.equals("DW_OP_plus") ? 0 : 1)) {
        push(number);
        steps.add(operation);
      }
    }

    MetadataNode expression() {
      List<Metadata> operands = new ArrayList<>();
      for (String step : steps) {
        operands.add(new Metadata.Literal(step));
      }
      operands.add(new Metadata.Literal("DW_OP_stack_value"));
      List<String> unnamed = Collections.nCopies(operands.size(), "");
      return MetadataNode.inline(
          new MetadataNode.Content("DIExpression", false, unnamed, operands));
    }
  }
}
