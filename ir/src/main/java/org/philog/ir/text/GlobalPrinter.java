package org.philog.ir.text;

import org.philog.ir.Argument;
import org.philog.ir.Attribute;
import org.philog.ir.Block;
import org.philog.ir.Constant;
import org.philog.ir.Function;
import org.philog.ir.GlobalAlias;
import org.philog.ir.GlobalValue;
import org.philog.ir.GlobalVariable;
import org.philog.ir.Instruction;
import org.philog.ir.Linkage;
import org.philog.ir.PredecessorLists;

/** Prints a function, variable or alias from the model, without a final line break. */
final class GlobalPrinter {
  private static final int COMMENT_COLUMN = 50;
  private static final char[] PADDING = " ".repeat(COMMENT_COLUMN).toCharArray();

  private final StringBuilder text;
  private final String newline;
  private final InstructionPrinter instructions;

  GlobalPrinter(StringBuilder text, String newline) {
    this.text = text;
    this.newline = newline;
    instructions = new InstructionPrinter(text, newline);
  }

  void print(GlobalValue global) {
    if (global instanceof Function function) {
      header(function);
      if (!function.isDeclaration()) {
        body(function);
      }
      return;
    }
    global.appendReference(text);
    text.append(" =");
    if (global.linkage() != Linkage.EXTERNAL || global.isDeclaration()) {
      text.append(' ').append(global.linkage().keyword());
    }
    global.qualifiers().without("externally_initialized").appendTo(text);
    if (global instanceof GlobalAlias alias) {
      alias
          .target()
          .appendTyped(
              text.append(alias.isIndirectFunction() ? " ifunc " : " alias ")
                  .append(alias.valueType())
                  .append(", "));
    } else {
      variable((GlobalVariable) global);
    }
    for (Attribute property : global.properties().direct()) {
      text.append(", ").append(property.text());
    }
    instructions.attachments(global.attachments(), ", !");
    if (global instanceof GlobalVariable variable) {
      variable.attributes().appendTo(text);
    }
  }

  private void variable(GlobalVariable variable) {
    if (variable.addressSpace() != 0) {
      text.append(" addrspace(").append(variable.addressSpace()).append(')');
    }
    text.append(
        variable.qualifiers().has("externally_initialized") ? " externally_initialized" : "");
    text.append(variable.isConstant() ? " constant " : " global ").append(variable.valueType());
    Constant initializer = variable.initializer();
    if (initializer != null) {
      initializer.appendReference(text.append(' '));
    }
  }

  private void header(Function function) {
    text.append(function.isDeclaration() ? "declare" : "define");
    instructions.attachments(function.isDeclaration() ? function.attachments() : null, " !");
    if (function.linkage() != Linkage.EXTERNAL) {
      text.append(' ').append(function.linkage().keyword());
    }
    qualifiers(function, false);
    if (!function.callingConvention().isEmpty()) {
      text.append(' ').append(function.callingConvention());
    }
    function.resultAttributes().appendTo(text);
    function.appendReference(text.append(' ').append(function.resultType().toString()).append(' '));
    parameters(function);
    qualifiers(function, true);
    if (function.addressSpace() != function.module().dataLayout().programAddressSpace()) {
      text.append(" addrspace(").append(function.addressSpace()).append(')');
    }
    function.attributes().appendTo(text);
    function.properties().appendTo(text);
    for (int i = 0; i < function.operandCount(); i++) {
      function
          .operand(i)
          .appendTyped(text.append(' ').append(function.operandKeywords().get(i)).append(' '));
    }
    instructions.attachments(function.isDeclaration() ? null : function.attachments(), " !");
  }

  private void qualifiers(Function function, boolean afterParameters) {
    for (Attribute qualifier : function.qualifiers().direct()) {
      if (qualifier.name().endsWith("unnamed_addr") == afterParameters) {
        text.append(' ').append(qualifier.text());
      }
    }
  }

  private void parameters(Function function) {
    text.append('(');
    for (Argument argument : function.arguments()) {
      argument
          .attributes()
          .appendTo(
              text.append(argument.index() == 0 ? "" : ", ").append(argument.type().toString()));
      if (!function.isDeclaration()) {
        argument.appendReference(text.append(' '));
      }
    }
    if (function.functionType().isVariadic()) {
      text.append(function.arguments().isEmpty() ? "..." : ", ...");
    }
    text.append(')');
  }

  private void body(Function function) {
    text.append(" {");
    PredecessorLists predecessors = new PredecessorLists(function);
    for (Block block : function.blocks()) {
      label(block, predecessors);
      for (Instruction at = block.first(); at != null; at = at.next()) {
        for (int i = 0; i < at.debugRecords().size(); i++) {
          text.append(newline).append("    ");
          instructions.record(at.debugRecords().get(i));
        }
        text.append(newline).append("  ");
        instructions.print(at);
      }
    }
    text.append(newline).append('}');
  }

  private void label(Block block, PredecessorLists predecessors) {
    String spelling = block.spelling();
    if (block.isEntry()
        && !block.hasName()
        && spelling.equals(Integer.toString(unnamedArguments(block.function())))) {
      return;
    }
    text.append(block.isEntry() ? "" : newline).append(newline).append(spelling).append(':');
    for (int i = 0; i < predecessors.count(block); i++) {
      if (i == 0) {
        text.append(PADDING, 0, Math.max(1, COMMENT_COLUMN - 1 - spelling.length()));
      }
      text.append(i == 0 ? "; preds = " : ", ");
      predecessors.get(block, i).appendReference(text);
    }
  }

  private static int unnamedArguments(Function function) {
    int count = 0;
    for (Argument argument : function.arguments()) {
      count += argument.hasName() ? 0 : 1;
    }
    return count;
  }
}
