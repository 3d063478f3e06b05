package org.philog.cli.graph;

import java.util.regex.Pattern;
import org.philog.ir.Argument;
import org.philog.ir.Block;
import org.philog.ir.GlobalValue;
import org.philog.ir.Instruction;
import org.philog.ir.Value;
import org.philog.ir.text.IrPrinter;

/** The IR behind an identifier, for people. */
public final class IrText {
  private static final int WIDEST_LINE = 160;

  private static final Pattern ATTACHMENTS = Pattern.compile("(, ![\\w.]+ !\\d+)+$");

  private IrText() {}

  /** All of it: a function with its body, a block with its instructions. */
  public static String whole(Value value) {
    if (value instanceof Block block) {
      StringBuilder text = new StringBuilder(label(block));
      for (Instruction instruction : block) {
        text.append("\n  ").append(whole(instruction));
      }
      return text.toString();
    } else if (value instanceof Instruction instruction) {
      return IrPrinter.print(instruction).strip();
    }
    return value instanceof GlobalValue global
        ? IrPrinter.print(global).strip()
        : value.typedReference();
  }

  /**
   * One line of it; for a block, how it ends. Empty for a constant, whose identifier says it all.
   */
  public static String line(Value value) {
    String text;
    if (value instanceof Block block) {
      text = label(block) + (block.size() > 1 ? " ... " : " ") + whole(block.terminator());
    } else if (value instanceof Instruction
        || value instanceof GlobalValue
        || value instanceof Argument) {
      text = whole(value);
    } else {
      return "";
    }
    String line = text.lines().filter(each -> !each.startsWith(";")).findFirst().orElse("");
    line = withoutMetadata(line);
    return line.length() > WIDEST_LINE ? line.substring(0, WIDEST_LINE) + " ..." : line;
  }

  /** Attachments such as {@code !dbg !12} end an instruction, and say nothing to a reader. */
  static String withoutMetadata(String line) {
    return ATTACHMENTS.matcher(line).replaceFirst("");
  }

  static String label(Block block) {
    return block.reference().substring(1) + ":";
  }
}
