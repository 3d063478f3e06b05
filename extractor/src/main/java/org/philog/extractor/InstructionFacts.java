package org.philog.extractor;

import java.util.List;
import org.philog.ir.AggregateAccess;
import org.philog.ir.Argument;
import org.philog.ir.Binary;
import org.philog.ir.Branch;
import org.philog.ir.Cast;
import org.philog.ir.Compare;
import org.philog.ir.Flag;
import org.philog.ir.GlobalValue;
import org.philog.ir.Instruction;
import org.philog.ir.Opcode;
import org.philog.ir.Phi;
import org.philog.ir.Return;
import org.philog.ir.Select;
import org.philog.ir.Switch;
import org.philog.ir.Value;

/** What each instruction is and uses: {@code schema/instructions.dl}. */
final class InstructionFacts implements Topic {
  @Override
  public List<String> gives() {
    return List.of(
        "opcode",
        "operand",
        "def_use",
        "instruction_flag",
        "unary_operation",
        "binary_operation",
        "comparison",
        "cast",
        "select",
        "phi_incoming",
        "phi_operand",
        "aggregate_index",
        "jump",
        "branch",
        "switch",
        "switch_case",
        "return_value");
  }

  @Override
  public void extract(String relation, Scope scope, Output out) {
    for (Instruction instruction : concerned(relation, scope)) {
      extract(relation, instruction, out);
    }
  }

  private static List<? extends Instruction> concerned(String relation, Scope scope) {
    return switch (relation) {
      case "binary_operation" -> scope.instructions(Binary.class);
      case "comparison" -> scope.instructions(Compare.class);
      case "cast" -> scope.instructions(Cast.class);
      case "select" -> scope.instructions(Select.class);
      case "unary_operation" -> scope.instructions(Instruction.class);
      case "phi_incoming", "phi_operand" -> scope.instructions(Phi.class);
      case "aggregate_index" -> scope.instructions(AggregateAccess.class);
      case "jump", "branch" -> scope.instructions(Branch.class);
      case "switch", "switch_case" -> scope.instructions(Switch.class);
      case "return_value" -> scope.instructions(Return.class);
      default -> scope.instructions();
    };
  }

  private static void extract(String relation, Instruction i, Output out) {
    switch (relation) {
      case "opcode" -> out.put(i).put(i.opcode().keyword()).end();
      case "operand", "phi_operand" -> {
        for (int n = 0; n < i.operandCount(); n++) {
          out.put(i).put(n).put(i.operand(n)).end();
        }
      }
      case "def_use" -> definitionsUsed(i, out);
      case "instruction_flag" -> flags(i, out);
      case "unary_operation" -> {
        if (i.opcode() == Opcode.FNEG || i.opcode() == Opcode.FREEZE) {
          out.put(i).put(i.opcode().keyword()).put(i.operand(0)).end();
        }
      }
      case "binary_operation" -> {
        if (i instanceof Binary binary) {
          out.put(i).put(i.opcode().keyword()).put(binary.left()).put(binary.right()).end();
        }
      }
      case "comparison" -> {
        if (i instanceof Compare test) {
          out.put(i).put(test.predicate().keyword()).put(test.left()).put(test.right()).end();
        }
      }
      case "cast" -> {
        if (i instanceof Cast cast) {
          out.put(i).put(i.opcode().keyword()).put(cast.source()).end();
        }
      }
      case "select" -> {
        if (i instanceof Select select) {
          out.put(i).put(select.condition()).put(select.ifTrue()).put(select.ifFalse()).end();
        }
      }
      case "phi_incoming" -> {
        for (int n = 0; i instanceof Phi phi && n < phi.incomingCount(); n++) {
          out.put(i).put(phi.incomingBlock(n)).put(phi.incomingValue(n)).end();
        }
      }
      case "aggregate_index" -> {
        for (int n = 0; i instanceof AggregateAccess access && n < access.indices().size(); n++) {
          out.put(i).put(n).put(Integer.toUnsignedLong(access.indices().get(n))).end();
        }
      }
      default -> extractFromTerminator(relation, i, out);
    }
  }

  private static void extractFromTerminator(String relation, Instruction i, Output out) {
    switch (relation) {
      case "jump" -> {
        if (i instanceof Branch branch && !branch.isConditional()) {
          out.put(i).put(branch.target()).end();
        }
      }
      case "branch" -> {
        if (i instanceof Branch branch && branch.isConditional()) {
          out.put(i).put(branch.condition()).put(branch.ifTrue()).put(branch.ifFalse()).end();
        }
      }
      case "switch" -> {
        if (i instanceof Switch choice) {
          out.put(i).put(choice.condition()).put(choice.defaultTarget()).end();
        }
      }
      case "switch_case" -> {
        for (int n = 0; i instanceof Switch choice && n < choice.caseCount(); n++) {
          out.put(i).put(choice.caseValue(n)).put(choice.caseTarget(n)).end();
        }
      }
      case "return_value" -> {
        if (i instanceof Return && i.operandCount() > 0) {
          out.put(i).put(i.operand(0)).end();
        }
      }
      default -> throw new AssertionError(relation);
    }
  }

  private static void definitionsUsed(Instruction user, Output out) {
    for (int n = 0; n < user.operandCount(); n++) {
      Value used = user.operand(n);
      if (used instanceof Instruction || used instanceof Argument || used instanceof GlobalValue) {
        out.put(used).put(user).end();
      }
    }
  }

  private static void flags(Instruction instruction, Output out) {
    if (instruction.flags() != 0) {
      for (Flag flag : Flag.values()) {
        if (instruction.has(flag)) {
          out.put(instruction).put(flag.keyword()).end();
        }
      }
    }
  }
}
