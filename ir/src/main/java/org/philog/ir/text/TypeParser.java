package org.philog.ir.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.philog.ir.FloatType;
import org.philog.ir.FunctionType;
import org.philog.ir.IntType;
import org.philog.ir.PointerType;
import org.philog.ir.Type;
import org.philog.ir.Types;
import org.philog.ir.Value;

/** Parses types, and keeps the count of how deeply the text nests. */
final class TypeParser {
  private static final int MAX_ADDRESS_SPACE = (1 << 24) - 1;

  private final Lexer in;
  private final Reading reading;
  private final Types types;
  private final Word addressSpaceWord;
  private int nesting;

  TypeParser(Lexer in, Reading reading) {
    this.in = in;
    this.reading = reading;
    types = reading.module.types();
    addressSpaceWord = in.words.of("addrspace");
  }

  void enter() {
    if (++nesting > IrReader.MAX_NESTING) {
      throw tooDeep(in.start);
    }
  }

  void leave() {
    nesting--;
  }

  /** Forgets the nesting after an error that is recovered from. */
  void leaveAll() {
    nesting = 0;
  }

  static SyntaxError tooDeep(int offset) {
    return new SyntaxError(offset, "this nests deeper than the limit of " + IrReader.MAX_NESTING);
  }

  boolean atType() {
    return in.token == Lexer.WORD
        ? in.word.startsType
        : in.token == Lexer.LOCAL || in.token == '[' || in.token == '{' || in.token == '<';
  }

  Type type() {
    Type type = in.token == Lexer.WORD ? in.word.type : null;
    if (type != null) {
      in.next();
    } else {
      type = base();
    }
    return in.token == '*' || in.token == '(' || atAddressSpace() ? withSuffixes(type) : type;
  }

  /** A type that a value in memory or in a register can have. */
  Type valueType() {
    int start = in.start;
    Type type = type();
    if (type.isVoid() || type instanceof FunctionType) {
      throw new SyntaxError(start, "a value cannot have the type " + type);
    }
    return type;
  }

  private boolean atAddressSpace() {
    return in.word == addressSpaceWord && in.token == Lexer.WORD;
  }

  private Type withSuffixes(Type base) {
    Type type = base;
    while (true) {
      if (in.token == '(') {
        type = function(type);
      } else if (in.token == '*' || atAddressSpace()) {
        int space = addressSpace(0);
        if (in.token == '*' || !type.isPointer() || types.hasTypedPointers()) {
          in.expect('*');
        }
        type = types.pointer(type, space);
      } else {
        return type;
      }
      if (type.depth() > IrReader.MAX_NESTING) {
        throw tooDeep(in.start);
      }
    }
  }

  /** Parses {@code addrspace(N)} if it is here. */
  int addressSpace(int absent) {
    if (!atAddressSpace()) {
      return absent;
    }
    in.next();
    in.expect('(');
    int start = in.start;
    long space =
        in.token != Lexer.STRING
            ? in.expectUnsigned()
            : switch (in.take()) {
              case "\"A\"" -> reading.layout.allocaAddressSpace();
              case "\"G\"" -> reading.layout.globalAddressSpace();
              case "\"P\"" -> reading.layout.programAddressSpace();
              default -> -1;
            };
    if (space < 0 || space > MAX_ADDRESS_SPACE) {
      throw new SyntaxError(start, "this is no address space");
    }
    in.expect(')');
    return (int) space;
  }

  private Type base() {
    if (in.token == Lexer.LOCAL) {
      return named();
    }
    if (!atType()) {
      throw in.expected("a type");
    }
    enter();
    Type type;
    if (in.token == Lexer.WORD) {
      type = in.at("target") ? target() : keyword();
    } else if (in.token == '{') {
      type = types.struct(fields(), false);
    } else if (in.accept('[')) {
      long length = length();
      type = types.array(valueType(), length);
      in.expect(']');
    } else {
      in.next();
      type = in.token == '{' ? types.struct(fields(), true) : vector();
      in.expect('>');
    }
    leave();
    return type;
  }

  private Type keyword() {
    String text = in.word.text;
    Type type =
        switch (text) {
          case "void", "label", "metadata", "token", "x86_mmx", "x86_amx" -> types.special(text);
          case "ptr" -> {
            if (types.hasTypedPointers()) {
              throw new SyntaxError(in.start, "'ptr' in a module with typed pointers");
            }
            yield types.bytePointer(0);
          }
          default ->
              text.charAt(0) == 'i'
                  ? integer(text)
                  : types.floating(FloatType.Format.valueOf(text.toUpperCase(Locale.ROOT)));
        };
    in.word.type = type;
    in.next();
    return type;
  }

  private Type integer(String text) {
    int bits = text.length() > 9 ? 0 : Integer.parseInt(text.substring(1));
    if (bits < 1 || bits > IntType.MAX_BITS) {
      throw new SyntaxError(in.start, "an integer has from 1 to " + IntType.MAX_BITS + " bits");
    }
    return types.integer(bits);
  }

  /** The spelling of the name or number here. */
  String spelling() {
    return in.number >= 0 ? Long.toString(in.number) : in.word.text;
  }

  private Type named() {
    Type type = in.number < 0 ? in.word.namedType : null;
    if (type == null) {
      String spelling = spelling();
      type = reading.definedTypes.get(spelling);
      if (type == null && !reading.skimming) {
        throw new SyntaxError(in.start, "undefined type %" + spelling);
      } else if (type == null) {
        reading.awaitedTypes.putIfAbsent(spelling, in.start);
        type = types.namedStruct(spelling);
      } else if (in.number < 0) {
        in.word.namedType = type;
      }
    }
    in.next();
    return type;
  }

  private long length() {
    long length = in.expectUnsigned();
    in.expect("x");
    return length;
  }

  private Type vector() {
    boolean scalable = in.accept("vscale");
    if (scalable) {
      in.expect("x");
    }
    int start = in.start;
    long length = length();
    Type element = valueType();
    if (length <= 0 || length >> 32 != 0 || element.isAggregate() || element.isVector()) {
      throw new SyntaxError(start, "a vector has from 1 to 2^32 - 1 scalar elements");
    }
    return types.vector(element, (int) length, scalable);
  }

  List<Type> fields() {
    List<Type> fields = new ArrayList<>();
    in.expect('{');
    if (in.token != '}') {
      do {
        fields.add(valueType());
      } while (in.accept(','));
    }
    in.expect('}');
    return fields;
  }

  private Type function(Type result) {
    enter();
    List<Type> parameters = new ArrayList<>();
    boolean variadic = false;
    in.expect('(');
    if (in.token != ')') {
      do {
        variadic = in.accept(Lexer.ELLIPSIS);
        if (!variadic) {
          parameters.add(valueType());
        }
      } while (!variadic && in.accept(','));
    }
    in.expect(')');
    leave();
    return types.function(result, parameters, variadic);
  }

  private Type target() {
    in.next();
    in.expect('(');
    StringBuilder text = new StringBuilder("target(").append(in.expectString());
    while (in.accept(',')) {
      text.append(", ")
          .append(atType() ? type().toString() : Long.toUnsignedString(in.expectUnsigned()));
    }
    in.expect(')');
    return types.special(text.append(')').toString());
  }

  /** Checks that a typed pointer points to {@code pointee}. */
  static void checkPointer(Value pointer, Type pointee, int offset) {
    if (!(pointer.type().scalar() instanceof PointerType type)) {
      throw new SyntaxError(offset, "expected a pointer, found " + pointer.type());
    }
    if (type.pointee() != null && type.pointee() != pointee) {
      throw new SyntaxError(offset, "expected a pointer to " + pointee + ", found " + type);
    }
  }
}
