package org.philog.transforms.terms;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.philog.ir.Flag;
import org.philog.ir.FloatType;
import org.philog.ir.Instruction;
import org.philog.ir.Opcode;
import org.philog.ir.Predicate;
import org.philog.ir.Type;
import org.philog.ir.Types;

/** Reads the words in a term: types, opcodes, predicates and flags. */
final class Keywords {
  private static final int WIDEST_INTEGER = 1 << 23;

  private Keywords() {}

  /** A type that the module has, or any scalar, vector or flat struct. */
  static Type type(String text, Types types) throws IllFormedTerm {
    Type known = types.find(text);
    if (known != null) {
      return known;
    } else if (text.equals("ptr")) {
      return types.bytePointer(0);
    } else if (text.matches("i[1-9][0-9]{0,6}")
        && Integer.parseInt(text.substring(1)) <= WIDEST_INTEGER) {
      return types.integer(Integer.parseInt(text.substring(1)));
    }
    for (FloatType.Format format : FloatType.Format.values()) {
      if (format.name().toLowerCase(Locale.ROOT).equals(text)) {
        return types.floating(format);
      }
    }
    if (text.matches("\\{ [^{}]+ }")) {
      List<Type> fields = new ArrayList<>();
      for (String field : text.substring(2, text.length() - 2).split(", ")) {
        fields.add(type(field, types));
      }
      if (fields.stream().allMatch(Keywords::isData)) {
        return types.struct(fields, false);
      }
    }
    Matcher vector = Pattern.compile("<([1-9][0-9]{0,4}) x (\\w+)>").matcher(text);
    Type lane = vector.matches() ? type(vector.group(2), types) : null;
    if (lane == null || !(lane.isInteger() || lane.isFloat() || lane.isPointer())) {
      throw new IllFormedTerm("'" + text + "' is not a type");
    }
    return types.vector(lane, Integer.parseInt(vector.group(1)), false);
  }

  /** Whether values of this type can be computed and passed. */
  static boolean isData(Type type) {
    Type lane = type.scalar();
    return lane.isInteger() || lane.isFloat() || lane.isPointer() || type.isAggregate();
  }

  /** {@code branch} is Unary, Binary or Cast. */
  static Opcode opcode(String text, String branch) throws IllFormedTerm {
    StringJoiner others = new StringJoiner(", ");
    for (Opcode opcode : Opcode.values()) {
      boolean suits =
          switch (branch) {
            case "Binary" -> opcode.isBinary();
            case "Cast" -> opcode.isCast();
            default -> opcode == Opcode.FNEG || opcode == Opcode.FREEZE;
          };
      if (suits && opcode.keyword().equals(text)) {
        return opcode;
      } else if (suits) {
        others.add(opcode.keyword());
      }
    }
    throw new IllFormedTerm("$" + branch + " takes " + others + ", not '" + text + "'");
  }

  static Predicate predicate(String text, Type compared) throws IllFormedTerm {
    for (Predicate predicate : Predicate.values()) {
      if (predicate.isFloat() == compared.scalar().isFloat() && predicate.keyword().equals(text)) {
        return predicate;
      }
    }
    throw new IllFormedTerm("'" + text + "' is no predicate for " + compared);
  }

  /** The union of the flags' masks. Spaces or commas separate them. */
  static int flags(String text, Instruction instruction) throws IllFormedTerm {
    int flags = 0;
    for (String word : text.split("[ ,]+")) {
      int mask = word.equals("fast") ? Flag.FAST : 0;
      for (Flag flag : Flag.values()) {
        mask |= flag.keyword().equals(word) ? flag.mask() : 0;
      }
      if (!word.isEmpty() && (mask == 0 || (mask & ~allowedFlags(instruction)) != 0)) {
        throw new IllFormedTerm(
            instruction.opcode().keyword() + " cannot have the flag '" + word + "'");
      }
      flags |= mask;
    }
    return flags;
  }

  private static int allowedFlags(Instruction instruction) {
    return switch (instruction.opcode()) {
      case ADD, SUB, MUL, SHL, TRUNC -> Flag.NUW.mask() | Flag.NSW.mask();
      case UDIV, SDIV, LSHR, ASHR -> Flag.EXACT.mask();
      case OR -> Flag.DISJOINT.mask();
      case ZEXT, UITOFP -> Flag.NNEG.mask();
      case ICMP -> Flag.SAMESIGN.mask();
      case GETELEMENTPTR -> Flag.INBOUNDS.mask() | Flag.NUSW.mask() | Flag.NUW.mask();
      case FADD, FSUB, FMUL, FDIV, FREM, FNEG, FCMP -> Flag.FAST;
      case SELECT, CALL -> instruction.type().scalar().isFloat() ? Flag.FAST : 0;
      default -> 0;
    };
  }
}
