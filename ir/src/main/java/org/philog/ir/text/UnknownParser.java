package org.philog.ir.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Instruction;
import org.philog.ir.Opcode;
import org.philog.ir.Type;
import org.philog.ir.UnknownInstruction;
import org.philog.ir.Value;

/** Parses an instruction of a later LLVM: the rest of its line, with the values that it names. */
final class UnknownParser {
  private UnknownParser() {}

  static Instruction instruction(ValueParser values, boolean named) {
    Lexer in = values.in;
    rejectMistakes(in);
    List<String> fragments = new ArrayList<>();
    List<Value> operands = new ArrayList<>();
    int from = in.start;
    Type type = null;
    in.next();
    int end = in.previousEnd;
    while (in.token != Lexer.END && in.token != '}' && !in.startsLine()) {
      if (in.accept(',') && in.token == Lexer.METADATA_NAME) {
        break;
      }
      boolean isLocal =
          in.token == Lexer.LOCAL
              && !values.reading.definedTypes.containsKey(values.types.spelling());
      if (isLocal || in.token == Lexer.GLOBAL) {
        if (type == null) {
          throw in.expected("a type");
        }
        fragments.add(in.slice(from, in.start));
        operands.add(isLocal ? values.value(type) : values.constants.global());
        from = in.previousEnd;
      } else if (values.types.atType() && !in.atOpening()) {
        type = values.types.type();
      } else if (in.atOpening()) {
        type = bracketedType(values, type);
      } else {
        in.next();
      }
      end = in.previousEnd;
    }
    fragments.add(in.slice(from, end));
    Type result = named ? values.locals.unknownType() : values.reading.module.types().voidType();
    return new UnknownInstruction(result, fragments, operands.toArray(new Value[0]));
  }

  /** The type that this bracket opens or, if it opens something else, the type so far. */
  private static @Nullable Type bracketedType(ValueParser values, @Nullable Type soFar) {
    int afterBracket = values.in.end;
    try {
      return values.types.type();
    } catch (SyntaxError notAType) {
      values.types.leaveAll();
      values.in.seek(afterBracket);
      return soFar;
    }
  }

  /** A word that is one slip away from an opcode is a misspelling, not a new instruction. */
  private static void rejectMistakes(Lexer in) {
    if (in.word.endsAttributes || in.word.flags != 0) {
      throw in.expected("an instruction");
    }
    for (Opcode opcode : Opcode.values()) {
      if (isOneSlipApart(in.word.text.toLowerCase(Locale.ROOT), opcode.keyword())) {
        throw new SyntaxError(
            in.start,
            "unknown instruction '" + in.word.text + "'; did you mean '" + opcode.keyword() + "'?");
      }
    }
  }

  private static boolean isOneSlipApart(String one, String other) {
    int shorter = Math.min(one.length(), other.length());
    int head = 0;
    while (head < shorter && one.charAt(head) == other.charAt(head)) {
      head++;
    }
    int tail = 0;
    while (head + tail < shorter
        && one.charAt(one.length() - 1 - tail) == other.charAt(other.length() - 1 - tail)) {
      tail++;
    }
    int differing = Math.max(one.length(), other.length()) - head - tail;
    return differing <= 1
        || (differing == 2
            && one.length() == other.length()
            && one.charAt(head) == other.charAt(head + 1)
            && one.charAt(head + 1) == other.charAt(head));
  }
}
