package org.philog.ir.text;

import java.util.ArrayList;
import java.util.List;
import org.philog.ir.Block;
import org.philog.ir.DebugRecord;
import org.philog.ir.Function;
import org.philog.ir.Instruction;
import org.philog.ir.Metadata;

/** Parses function bodies. Each thread has its own. */
final class BodyParser {
  /** A body still to be parsed: the offsets of its arguments' names (-1 for none) and its brace. */
  record Body(Function function, int[] argumentOffsets, int start) {}

  private final ValueParser values;
  private final Lexer in;
  private final Locals locals;
  private final InstructionParser instructions;
  private final List<DebugRecord> records = new ArrayList<>();
  private final List<Metadata> arguments = new ArrayList<>();

  BodyParser(ValueParser values) {
    this.values = values;
    in = values.in;
    locals = values.locals;
    instructions = new InstructionParser(values);
  }

  void parse(Body body) {
    locals.begin(body.function);
    for (int i = 0; i < body.argumentOffsets.length; i++) {
      int offset = body.argumentOffsets[i];
      if (offset >= 0) {
        in.seek(offset);
      }
      locals.define(body.function.argument(i), in.word, offset >= 0 ? in.number : -2, offset);
    }
    in.seek(body.start + 1);
    do {
      block();
    } while (in.token != '}' && !in.at("uselistorder"));
    while (in.token != '}') {
      ModuleParser.useListOrder(values);
    }
    locals.end();
  }

  private void block() {
    Block block = locals.defineBlock(in.word, in.token == Lexer.LABEL ? in.number : -2, in.start);
    in.accept(Lexer.LABEL);
    Instruction last;
    do {
      last = instruction(block);
    } while (!endsBlock(last));
  }

  private boolean endsBlock(Instruction last) {
    if (last.isTerminator()) {
      return true;
    }
    if (in.token == '}' || in.token == Lexer.LABEL) {
      throw new SyntaxError(
          last.sourceOffset(), "this block does not end with a terminator, such as br or ret");
    }
    return false;
  }

  private Instruction instruction(Block block) {
    while (in.token == Lexer.RECORD) {
      records.add(record());
    }
    int start = in.start;
    Word name = in.word;
    long number = -2;
    boolean named = in.token == Lexer.LOCAL;
    if (named) {
      number = in.number;
      in.next();
      in.expect('=');
    }
    Instruction instruction = instructions.instruction(named);
    locals.noteUser(instruction);
    if (in.accept(',') && in.token != Lexer.METADATA_NAME) {
      throw in.expected("metadata");
    }
    instruction.setAttachments(values.attachments(true));
    instruction.setSourceOffset(start);
    if (!records.isEmpty()) {
      instruction.setDebugRecords(records);
      records.clear();
    }
    block.append(instruction);
    if (instruction.hasResult()) {
      locals.define(instruction, name, number, start);
    } else if (named) {
      throw new SyntaxError(start, "an instruction without a result cannot have a name");
    }
    return instruction;
  }

  private DebugRecord record() {
    if (!in.word.text.startsWith("dbg_")) {
      throw in.expected("a debug record");
    }
    String kind =
        in.word.text.equals("dbg_value") ? "value" : in.word.text.substring("dbg_".length());
    in.next();
    in.expect('(');
    arguments.clear();
    do {
      arguments.add(values.metadata());
    } while (in.accept(','));
    in.expect(')');
    return new DebugRecord(kind, List.copyOf(arguments));
  }
}
