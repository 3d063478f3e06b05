package org.philog.ir.text;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.philog.ir.AggregateConstant;
import org.philog.ir.ArrayType;
import org.philog.ir.Block;
import org.philog.ir.Constant;
import org.philog.ir.ConstantExpression;
import org.philog.ir.Flag;
import org.philog.ir.Function;
import org.philog.ir.GlobalValue;
import org.philog.ir.IntConstant;
import org.philog.ir.Names;
import org.philog.ir.Opcode;
import org.philog.ir.Predicate;
import org.philog.ir.SplatConstant;
import org.philog.ir.StringConstant;
import org.philog.ir.StructType;
import org.philog.ir.SymbolicConstant;
import org.philog.ir.Type;
import org.philog.ir.Value;
import org.philog.ir.VectorType;

/** Parses constants. */
final class ConstantParser {
  /** The flags that may follow an opcode. */
  static final int OPERATION_FLAGS = Flag.ATOMIC.mask() - 1;

  private final Lexer in;
  private final Reading reading;
  private final TypeParser types;

  ConstantParser(Lexer in, Reading reading, TypeParser types) {
    this.in = in;
    this.reading = reading;
    this.types = types;
  }

  Constant typedConstant() {
    return constant(types.valueType());
  }

  Constant constant(Type type) {
    if (in.token == Lexer.INTEGER) {
      return NumberParser.integer(in, type);
    }
    int start = in.start;
    Constant constant =
        switch (in.token) {
          case Lexer.GLOBAL -> global();
          case Lexer.WORD -> keyword(type);
          case Lexer.LONG_INTEGER -> NumberParser.integer(in, type);
          case Lexer.FLOAT -> NumberParser.floating(in, type);
          case '[', '{', '<' -> aggregate(type);
          default -> throw in.expected("a value of type " + type);
        };
    if (constant.type() != type) {
      throw new SyntaxError(
          start, "expected a value of type " + type + ", but this is a " + constant.type());
    }
    return constant;
  }

  /** The global named here, or null; does not move on. */
  @Nullable GlobalValue findGlobal() {
    if (in.number >= 0) {
      return reading.module.global(types.spelling());
    }
    if (in.word.global == null) {
      in.word.global = reading.module.global(in.word.text);
    }
    return in.word.global;
  }

  GlobalValue global() {
    if (in.token != Lexer.GLOBAL) {
      throw in.expected("a global");
    }
    GlobalValue global = findGlobal();
    if (global == null) {
      throw new SyntaxError(in.start, "undefined value @" + types.spelling());
    }
    in.next();
    return global;
  }

  /** Passes a constant without resolving its names. */
  void skip() {
    if (in.token == Lexer.WORD
        && (in.word.opcode != null
            || in.at("splat")
            || in.at("ptrauth")
            || in.at("blockaddress"))) {
      while (in.token == Lexer.WORD) {
        if (in.accept("inrange")) {
          in.skipBrackets();
        } else {
          in.next();
        }
      }
    } else if (in.at("c") || in.at("dso_local_equivalent") || in.at("no_cfi")) {
      in.next();
    } else if (in.token == Lexer.END || (in.token == Lexer.WORD && !in.word.startsConstant)) {
      throw in.expected("a constant");
    }
    in.skipBrackets();
  }

  private Constant keyword(Type type) {
    Word word = in.word;
    if (word.opcode != null) {
      return expression();
    }
    if (!word.startsConstant || word.text.equals("asm")) {
      throw in.expected("a value of type " + type);
    }
    if (word.text.startsWith("0x", 1)) {
      return NumberParser.integer(in, type);
    }
    int start = in.start;
    in.next();
    return switch (word.text) {
      case "true" -> IntConstant.of(type.types(), true);
      case "false" -> IntConstant.of(type.types(), false);
      case "null" -> Constant.zero(type.isPointer() ? type : type.types().bytePointer(0));
      case "none" -> Constant.zero(type.types().token());
      case "zeroinitializer" -> Constant.zero(type);
      case "undef" -> Constant.undef(type);
      case "poison" -> Constant.poison(type);
      case "c" -> string(type);
      case "splat" -> splat(type, start);
      case "blockaddress" -> blockAddress(type);
      case "ptrauth" -> signedPointer(start);
      default -> {
        GlobalValue global = global();
        SymbolicConstant.Kind kind =
            SymbolicConstant.Kind.valueOf(word.text.toUpperCase(Locale.ROOT));
        yield SymbolicConstant.of(kind, global.type(), List.of(global));
      }
    };
  }

  private Constant string(Type type) {
    if (in.token != Lexer.STRING) {
      throw in.expected("a string");
    }
    byte[] bytes = Names.unescape(in.text, in.start + 1, in.end - 1);
    in.next();
    return StringConstant.of(type.types(), bytes);
  }

  private Constant splat(Type type, int start) {
    in.expect('(');
    List<Constant> element = list(')');
    if (!(type instanceof VectorType vector)
        || element.size() != 1
        || element.get(0).type() != vector.element()) {
      throw new SyntaxError(start, "this splat is not a " + type);
    }
    return SplatConstant.of(vector, element.get(0));
  }

  private Constant signedPointer(int start) {
    in.expect('(');
    List<Constant> operands = list(')');
    if (operands.size() < 2) {
      throw new SyntaxError(start, "ptrauth needs a pointer and a key");
    }
    return SymbolicConstant.of(SymbolicConstant.Kind.PTRAUTH, operands.get(0).type(), operands);
  }

  private Constant blockAddress(Type type) {
    in.expect('(');
    int start = in.start;
    if (!(global() instanceof Function function)) {
      throw new SyntaxError(start, "a block address needs a function");
    }
    in.expect(',');
    if (in.token != Lexer.LOCAL) {
      throw in.expected("a block");
    }
    Block block = reading.addressedBlock(function, types.spelling(), in.start);
    in.next();
    in.expect(')');
    Type address = type.isPointer() ? type : type.types().bytePointer(function.addressSpace());
    return SymbolicConstant.of(
        SymbolicConstant.Kind.BLOCKADDRESS, address, List.of(function, block));
  }

  /** Typed constants up to and past a closing bracket. */
  private List<Constant> list(char closing) {
    types.enter();
    List<Constant> elements = new ArrayList<>();
    if (in.token != closing) {
      do {
        elements.add(typedConstant());
      } while (in.accept(','));
    }
    in.expect(closing);
    types.leave();
    return elements;
  }

  private Constant aggregate(Type type) {
    int start = in.start;
    int opening = in.token;
    in.next();
    List<Constant> elements;
    long length = -1;
    if (type instanceof StructType struct && opening == (struct.isPacked() ? '<' : '{')) {
      if (struct.isPacked()) {
        in.expect('{');
      }
      elements = list('}');
      length = struct.fields().size();
      if (struct.isPacked()) {
        in.expect('>');
      }
    } else if (type instanceof ArrayType array && opening == '[') {
      elements = list(']');
      length = array.length();
    } else if (type instanceof VectorType vector && opening == '<') {
      elements = list('>');
      length = vector.length();
    } else {
      throw new SyntaxError(start, "this constant is not a " + type);
    }
    if (elements.size() != length) {
      throw new SyntaxError(
          start, type + " has " + length + " elements, but this has " + elements.size());
    }
    for (int i = 0; i < elements.size(); i++) {
      if (elements.get(i).type() != type.member(i)) {
        throw new SyntaxError(
            start,
            "element " + i + " is a " + elements.get(i).type() + ", not a " + type.member(i));
      }
    }
    // LLVM reads the empty array as an undefined one.
    return length == 0 && opening == '['
        ? Constant.poison(type)
        : AggregateConstant.of(type, elements);
  }

  Predicate predicate(Opcode opcode) {
    Predicate predicate = opcode == Opcode.ICMP ? in.word.integerPredicate : in.word.floatPredicate;
    if (in.token != Lexer.WORD || predicate == null) {
      throw in.expected("a predicate of " + opcode.keyword());
    }
    in.next();
    return predicate;
  }

  Constant expression() {
    types.enter();
    int start = in.start;
    Opcode opcode = requireNonNull(in.word.opcode);
    in.next();
    int flags = in.flags(OPERATION_FLAGS);
    Predicate predicate = opcode == Opcode.ICMP || opcode == Opcode.FCMP ? predicate(opcode) : null;
    String inRange = "";
    if (in.at("inrange")) {
      int from = in.start;
      in.next();
      in.skipBrackets();
      inRange = in.slice(from, in.previousEnd);
    }
    in.expect('(');
    Type sourceType = null;
    if (opcode == Opcode.GETELEMENTPTR) {
      sourceType = types.type();
      in.expect(',');
    }
    List<Value> operands = new ArrayList<>();
    List<Integer> indices = new ArrayList<>();
    int inRangeOperand = -1;
    do {
      if (in.token == Lexer.INTEGER && !operands.isEmpty()) {
        indices.add((int) in.expectUnsigned());
      } else {
        inRangeOperand = in.accept("inrange") ? operands.size() : inRangeOperand;
        operands.add(typedConstant());
      }
    } while (in.accept(','));
    Type type;
    if (opcode.isCast()) {
      in.expect("to");
      type = types.valueType();
    } else {
      type = ResultTypes.of(opcode, operands.toArray(new Value[0]), sourceType, indices, start);
    }
    in.expect(')');
    types.leave();
    return ConstantExpression.of(
        opcode,
        type,
        flags,
        new ConstantExpression.Details(sourceType, predicate, inRange, inRangeOperand, indices),
        operands);
  }
}
