package org.philog.extractor;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.ir.AggregateAccess;
import org.philog.ir.Argument;
import org.philog.ir.Attachment;
import org.philog.ir.Call;
import org.philog.ir.Compare;
import org.philog.ir.Effects;
import org.philog.ir.Flag;
import org.philog.ir.GetElementPtr;
import org.philog.ir.InlineAssembly;
import org.philog.ir.Instruction;
import org.philog.ir.Load;
import org.philog.ir.Opcode;
import org.philog.ir.Predicate;
import org.philog.ir.Type;
import org.philog.ir.Value;

/**
 * Sorts the instructions without effects by their form: all that decides a result, but for the
 * operands that are arguments or instructions. So {@code add nsw i32 %x, 1} and {@code add nsw i32
 * %y, 1} have one form.
 */
final class OperationForms {
  private static final int MOST_INPUTS = 3;

  /** Metadata that cannot change a result, though breaking it may be undefined behaviour. */
  private static final Set<String> HARMLESS =
      Set.of(
          "dbg",
          "tbaa",
          "noundef",
          "alias.scope",
          "noalias",
          "llvm.access.group",
          "prof",
          "annotation",
          "nosanitize",
          "nontemporal",
          "unpredictable");

  /** An instruction as a key. Equal keys have equal forms. */
  private static final class Form {
    final Opcode opcode;
    final int flags;
    final Type type;
    final @Nullable Object detail;

    /** The constant operands in their places, with null for each input. */
    final @Nullable Value[] fixed;

    Form(Opcode opcode, int flags, Type type, @Nullable Object detail, @Nullable Value[] fixed) {
      this.opcode = opcode;
      this.flags = flags;
      this.type = type;
      this.detail = detail;
      this.fixed = fixed;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Form form
          && opcode == form.opcode
          && flags == form.flags
          && type == form.type
          && Objects.equals(detail, form.detail)
          && Arrays.equals(fixed, form.fixed);
    }

    @Override
    public int hashCode() {
      int hash = (opcode.ordinal() * 31 + flags) * 31 + type.hashCode();
      return (hash * 31 + Objects.hashCode(detail)) * 31 + Arrays.hashCode(fixed);
    }
  }

  private final Map<Form, Integer> numbers = new LinkedHashMap<>();
  private final List<Instruction> instructions;

  /** For each of the instructions, or -1. */
  private final int[] forms;

  static OperationForms of(Scope scope) {
    OperationForms kept = scope.kept(OperationForms.class);
    return kept != null ? kept : scope.keep(new OperationForms(scope));
  }

  private OperationForms(Scope scope) {
    instructions = scope.instructions();
    forms = new int[instructions.size()];
    for (int n = 0; n < forms.length; n++) {
      Instruction instruction = instructions.get(n);
      forms[n] = isRepeatable(instruction) ? number(formOf(instruction)) : -1;
    }
  }

  /** The form of a plain load. */
  int ofLoad(Type type) {
    return number(new Form(Opcode.LOAD, 0, type, null, new Value[1]));
  }

  private int number(Form form) {
    Integer known = numbers.putIfAbsent(form, numbers.size());
    return known != null ? known : numbers.size() - 1;
  }

  /** Whether running it again on the same operands and memory gives nothing new. */
  private static boolean isRepeatable(Instruction instruction) {
    if (instruction instanceof Call call) {
      // A coroutine may go on in another thread, where a call that reads nothing gives another
      // result.
      return call.hasResult()
          && Effects.isRemovable(call)
          && call.bundles().isEmpty()
          && !(call.callee() instanceof InlineAssembly)
          && !call.hasAttribute("convergent")
          && !call.hasAttribute("strictfp")
          && !call.resultAttributes().has("noalias")
          && !call.function().attributes().has("presplitcoroutine")
          && !call.function().attributes().has("coroutine.presplit");
    }
    return switch (instruction.opcode()) {
      case PHI, FREEZE, ALLOCA -> false;
      case LOAD -> ((Load) instruction).isSimple();
      default -> instruction.hasResult() && Effects.isRemovable(instruction);
    };
  }

  private static Form formOf(Instruction instruction) {
    Value[] fixed = new Value[instruction.operandCount()];
    for (int n = 0; n < fixed.length; n++) {
      fixed[n] = isInput(instruction, n) ? null : instruction.operand(n);
    }
    Object detail = detailOf(instruction);
    // Under !noundef, what other metadata would make poison cannot happen.
    boolean isDefined = instruction.metadata("noundef") != null;
    for (Attachment at = instruction.attachments(); at != null; at = at.next()) {
      if (!HARMLESS.contains(at.kind()) && !(isDefined && instruction instanceof Load)) {
        detail = Arrays.asList(detail, at.kind(), at.node());
      }
    }
    int flags = instruction.flags() & ~(Flag.TAIL.mask() | Flag.NOTAIL.mask());
    return new Form(instruction.opcode(), flags, instruction.type(), detail, fixed);
  }

  private static @Nullable Object detailOf(Instruction instruction) {
    if (instruction instanceof Compare compare) {
      return compare.predicate();
    } else if (instruction instanceof GetElementPtr address) {
      return address.sourceType();
    } else if (instruction instanceof AggregateAccess access) {
      return access.indices();
    } else if (instruction instanceof Call call) {
      StringBuilder text = new StringBuilder(call.callingConvention()).append(call.functionType());
      text.append(call.resultAttributes()).append(',').append(call.attributes());
      for (int n = 0; n < call.argumentCount(); n++) {
        text.append(',').append(call.argumentAttributes(n));
      }
      return text.toString();
    }
    return null;
  }

  /** The first operand is an input even if it is constant, so that there is one. */
  private static boolean isInput(Instruction instruction, int n) {
    Value operand = instruction.operand(n);
    return n == 0 || operand instanceof Instruction || operand instanceof Argument;
  }

  void writeOperations(Output out) {
    Value[] inputs = new Value[MOST_INPUTS + 1];
    for (int n = 0; n < forms.length; n++) {
      Instruction instruction = instructions.get(n);
      int count = 0;
      for (int at = 0;
          forms[n] >= 0 && at < instruction.operandCount() && count <= MOST_INPUTS;
          at++) {
        if (isInput(instruction, at)) {
          inputs[count++] = instruction.operand(at);
        }
      }
      if (count > 0 && count <= MOST_INPUTS) {
        out.put(instruction).put(forms[n]).put(Effects.mayReadMemory(instruction) ? 1 : 0);
        out.put(inputs[0]).put(inputs[Math.min(1, count - 1)]).put(inputs[count - 1]).end();
      }
    }
  }

  void writeSwaps(Output out) {
    for (Map.Entry<Form, Integer> entry : numbers.entrySet()) {
      Form form = entry.getKey();
      Integer swapped = null;
      if (form.fixed.length == 2 && form.fixed[1] == null) {
        if (form.detail instanceof Predicate predicate) {
          swapped =
              numbers.get(
                  new Form(form.opcode, form.flags, form.type, predicate.swapped(), form.fixed));
        } else if (form.opcode.isCommutative()) {
          swapped = entry.getValue();
        }
      }
      if (swapped != null) {
        out.put(entry.getValue()).put(swapped).end();
      }
    }
  }
}
