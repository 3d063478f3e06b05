package org.philog.ir.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;
import org.philog.ir.AggregateAccess;
import org.philog.ir.Alloca;
import org.philog.ir.ArrayType;
import org.philog.ir.Atomic;
import org.philog.ir.Attachment;
import org.philog.ir.Binary;
import org.philog.ir.Block;
import org.philog.ir.Branch;
import org.philog.ir.Call;
import org.philog.ir.Cast;
import org.philog.ir.Compare;
import org.philog.ir.DebugRecord;
import org.philog.ir.Fence;
import org.philog.ir.Flag;
import org.philog.ir.FunctionType;
import org.philog.ir.GetElementPtr;
import org.philog.ir.Instruction;
import org.philog.ir.Load;
import org.philog.ir.MemoryAccess;
import org.philog.ir.Names;
import org.philog.ir.Opcode;
import org.philog.ir.Phi;
import org.philog.ir.PointerType;
import org.philog.ir.UnknownInstruction;
import org.philog.ir.Value;

/** Prints one instruction, without its indent or line break. */
final class InstructionPrinter {
  private static final int TAIL_FLAGS =
      Flag.TAIL.mask() | Flag.MUSTTAIL.mask() | Flag.NOTAIL.mask();

  private final StringBuilder text;
  private final String newline;

  InstructionPrinter(StringBuilder text, String newline) {
    this.text = text;
    this.newline = newline;
  }

  void print(Instruction instruction) {
    if (instruction.hasResult()) {
      instruction.appendReference(text);
      text.append(" = ");
    }
    if (instruction instanceof UnknownInstruction unknown) {
      unknown(unknown);
    } else {
      int flags = instruction.flags();
      if ((flags & TAIL_FLAGS) != 0) {
        text.append(
            instruction.has(Flag.MUSTTAIL)
                ? "musttail "
                : instruction.has(Flag.TAIL) ? "tail " : "notail ");
      }
      Flag.append(
          text.append(instruction.opcode().keyword()), flags & ~TAIL_FLAGS & ~Flag.CLEANUP.mask());
      operands(instruction);
    }
    attachments(instruction.attachments(), ", !");
  }

  void attachments(@Nullable Attachment list, String before) {
    for (Attachment at = list; at != null; at = at.next()) {
      at.node().appendReference(text.append(before).append(at.kind()).append(' '));
    }
  }

  void record(DebugRecord record) {
    text.append("#dbg_").append(record.kind());
    for (int i = 0; i < record.arguments().size(); i++) {
      record.arguments().get(i).appendReference(text.append(i == 0 ? "(" : ", "));
    }
    text.append(')');
  }

  private void operands(Instruction instruction) {
    if (instruction instanceof MemoryAccess access) {
      access(access);
    } else if (instruction instanceof GetElementPtr address) {
      typed(
          instruction,
          0,
          instruction.operandCount(),
          text.append(' ').append(address.sourceType().toString()).append(", "));
    } else if (instruction instanceof Call call) {
      call(call);
    } else if (instruction instanceof Binary || instruction instanceof Compare) {
      if (instruction instanceof Compare compare) {
        text.append(' ').append(compare.predicate().keyword());
      }
      instruction.operand(0).appendTyped(text.append(' '));
      instruction.operand(1).appendReference(text.append(", "));
    } else if (instruction instanceof Cast cast) {
      cast.source().appendTyped(text.append(' '));
      text.append(" to ").append(cast.type().toString());
    } else if (instruction instanceof Phi phi) {
      phi(phi);
    } else if (instruction instanceof Branch) {
      typed(instruction, 0, instruction.operandCount(), text.append(' '));
    } else {
      rare(instruction);
    }
  }

  private static void typed(Instruction instruction, int from, int to, StringBuilder text) {
    for (int i = from; i < to; i++) {
      instruction.operand(i).appendTyped(i == from ? text : text.append(", "));
    }
  }

  private void bracketed(Instruction instruction, int from, int to) {
    typed(instruction, from, to, text.append(" ["));
    text.append(']');
  }

  private void rare(Instruction instruction) {
    int count = instruction.operandCount();
    switch (instruction.opcode()) {
      case ALLOCA -> alloca((Alloca) instruction);
      case SWITCH -> multiway(instruction);
      case UNREACHABLE -> {}
      case RET -> typed(instruction, 0, count, text.append(count == 0 ? " void" : " "));
      case FENCE -> text.append(' ').append(((Fence) instruction).ordering());
      case VA_ARG ->
          text.append(' ')
              .append(instruction.operand(0).typedReference())
              .append(", ")
              .append(instruction.type());
      case INDIRECTBR -> {
        text.append(' ').append(instruction.operand(0).typedReference()).append(',');
        bracketed(instruction, 1, count);
      }
      case LANDINGPAD -> landingPad(instruction);
      case CATCHSWITCH, CATCHRET, CLEANUPRET, CATCHPAD, CLEANUPPAD -> funclet(instruction);
      default -> {
        typed(instruction, 0, count, text.append(' '));
        if (instruction instanceof AggregateAccess access) {
          for (int index : access.indices()) {
            text.append(", ").append(Integer.toUnsignedString(index));
          }
        }
      }
    }
  }

  private void access(MemoryAccess access) {
    if (access instanceof Load) {
      text.append(' ').append(access.type().toString()).append(',');
    } else if (access instanceof Atomic atomic && !atomic.operation().isEmpty()) {
      text.append(' ').append(atomic.operation());
    }
    typed(access, 0, access.operandCount(), text.append(' '));
    if (!access.ordering().isEmpty()) {
      text.append(' ').append(access.ordering());
    }
    alignment(access.alignment());
  }

  private void alignment(long alignment) {
    if (alignment != 0) {
      text.append(", align ").append(alignment);
    }
  }

  private void alloca(Alloca alloca) {
    text.append(' ').append(alloca.allocatedType().toString());
    if (!alloca.isSingle() || !alloca.count().type().isInteger(32)) {
      alloca.count().appendTyped(text.append(", "));
    }
    alignment(alloca.alignment());
    if (alloca.addressSpace() != 0) {
      text.append(", addrspace(").append(alloca.addressSpace()).append(')');
    }
  }

  private void phi(Phi phi) {
    text.append(' ').append(phi.type().toString());
    for (int i = 0; i < phi.incomingCount(); i++) {
      phi.incomingValue(i).appendReference(text.append(i == 0 ? " [ " : ", [ "));
      phi.incomingBlock(i).appendReference(text.append(", "));
      text.append(" ]");
    }
  }

  private void multiway(Instruction instruction) {
    typed(instruction, 0, 2, text.append(' '));
    text.append(" [");
    for (int i = 2; i < instruction.operandCount(); i += 2) {
      typed(instruction, i, i + 2, text.append(newline).append("    "));
    }
    text.append(newline).append("  ]");
  }

  private void call(Call call) {
    if (!call.callingConvention().isEmpty()) {
      text.append(' ').append(call.callingConvention());
    }
    call.resultAttributes().appendTo(text);
    int addressSpace = ((PointerType) call.callee().type()).addressSpace();
    if (addressSpace != call.module().dataLayout().programAddressSpace()) {
      text.append(" addrspace(").append(addressSpace).append(')');
    }
    FunctionType type = call.functionType();
    call.callee()
        .appendReference(
            text.append(' ')
                .append((type.isVariadic() ? type : type.result()).toString())
                .append(' '));
    text.append('(');
    for (int i = 0; i < call.argumentCount(); i++) {
      text.append(i == 0 ? "" : ", ").append(call.argument(i).type().toString());
      call.argumentAttributes(i).appendTo(text);
      call.argument(i).appendReference(text.append(' '));
    }
    if (call.has(Flag.MUSTTAIL) && call.function().functionType().isVariadic()) {
      text.append(call.argumentCount() == 0 ? "..." : ", ...");
    }
    call.attributes().appendTo(text.append(')'));
    int successor = call.bundles().isEmpty() ? call.argumentCount() : bundles(call);
    if (call.opcode() != Opcode.CALL) {
      call.operand(successor).appendTyped(text.append(newline).append("          to "));
      if (call.opcode() == Opcode.INVOKE) {
        call.operand(successor + 1).appendTyped(text.append(" unwind "));
      } else {
        bracketed(call, successor + 1, call.operandCount() - 1);
      }
    }
  }

  /** Gives the index of the operand after the bundles'. */
  private int bundles(Call call) {
    int end = 0;
    String before = " [ ";
    for (Call.Bundle bundle : call.bundles()) {
      typed(
          call,
          bundle.start(),
          bundle.end(),
          text.append(before).append(Names.quote(bundle.tag().getBytes(UTF_8))).append('('));
      text.append(')');
      before = ", ";
      end = bundle.end();
    }
    text.append(" ]");
    return end;
  }

  private void landingPad(Instruction pad) {
    text.append(' ').append(pad.type().toString());
    if (pad.has(Flag.CLEANUP)) {
      text.append(newline).append("          cleanup");
    }
    for (Value clause : pad.operands()) {
      clause.appendTyped(
          text.append(newline)
              .append(
                  clause.type() instanceof ArrayType ? "          filter " : "          catch "));
    }
  }

  private void funclet(Instruction instruction) {
    Opcode opcode = instruction.opcode();
    int count = instruction.operandCount();
    Value last = instruction.operand(count - 1);
    instruction
        .operand(0)
        .appendReference(text.append(instruction.hasResult() ? " within " : " from "));
    if (opcode == Opcode.CATCHRET) {
      last.appendTyped(text.append(" to "));
    } else if (!opcode.isTerminator()) {
      bracketed(instruction, 1, count);
    } else {
      // A catchswitch's handlers begin with a catchpad, and its unwind destination never does.
      boolean toBlock =
          last instanceof Block block
              && (opcode == Opcode.CLEANUPRET || block.firstNonPhi().opcode() != Opcode.CATCHPAD);
      if (opcode == Opcode.CATCHSWITCH) {
        bracketed(instruction, 1, toBlock ? count - 1 : count);
      }
      text.append(" unwind ").append(toBlock ? last.typedReference() : "to caller");
    }
  }

  private void unknown(UnknownInstruction instruction) {
    text.append(instruction.fragments().get(0));
    for (int i = 0; i < instruction.operandCount(); i++) {
      instruction.operand(i).appendReference(text);
      text.append(instruction.fragments().get(i + 1));
    }
  }
}
